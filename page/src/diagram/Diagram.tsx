/** Nodes in rows, with arrows that point down. Give it a new `key` to have it laid out anew. */

import { useLayoutEffect, useMemo } from "preact/hooks";
import { extend } from "./additions";
import { Arrows } from "./Arrows";
import { Card } from "./Card";
import { useEmphasis } from "./emphasis";
import { Footer } from "./Footer";
import { NODE_HEIGHT, layOut, type Box, type Layout } from "./layout";
import { type Drawing } from "./model";
import { useViewport } from "./viewport";

export const DIRECTIONS: Record<string, [x: number, y: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function neighbour(layout: Layout, from: Box, [x, y]: [number, number]): string | undefined {
  const ahead = (box: Box) => (box.x - from.x) * x + (box.y - from.y) * y;
  const cost = (box: Box) => Math.abs(box.x - from.x) + 8 * Math.abs(box.y - from.y);
  return [...layout.boxes].filter(([, box]) => ahead(box) > 1).sort((a, b) => cost(a[1]) - cost(b[1]))[0]?.[0];
}

const placed = ({ x, y, width }: Box) => ({
  left: `${x - width / 2}px`,
  top: `${y - NODE_HEIGHT / 2}px`,
  width: `${width}px`,
});

export function Diagram({ arrange = layOut, ...drawing }: Drawing & { arrange?: typeof layOut }) {
  const { nodes, arrows, selected = "" } = drawing;
  const layout = useMemo(() => arrange(nodes, arrows), []);
  extend(layout, nodes, arrows);
  const { drawn, isDim, point, unseen } = useEmphasis(drawing, layout.resting);
  const { frame, sheet, fit, bringIntoView, zoomBy } = useViewport(layout);
  const boxOf = (id: string) => layout.boxes.get(id)!;

  const followed = selected || (nodes.find((node) => node.isCurrent)?.id ?? "");
  useLayoutEffect(() => void (layout.boxes.has(followed) && bringIntoView(boxOf(followed))), [followed]);

  function moveFocus(event: KeyboardEvent) {
    const direction = DIRECTIONS[event.key];
    if (!direction || event.altKey) return;
    event.preventDefault();
    const cards = [...sheet.current!.querySelectorAll<HTMLElement>(".card")];
    const from = layout.boxes.get(cards.find((card) => card.contains(document.activeElement))?.dataset.id ?? selected);
    const next = from ? cards.find((card) => card.dataset.id === neighbour(layout, from, direction)) : cards[0];
    next?.querySelector("button")?.focus();
  }

  return (
    <div class="diagram">
      <div
        class="frame"
        ref={frame}
        role="group"
        tabIndex={-1}
        aria-label={drawing.label}
        onKeyDown={moveFocus}
        onClick={(event) => event.target === frame.current && drawing.onSelect?.("")}
      >
        <div class="sheet" ref={sheet}>
          <Arrows layout={layout} drawn={drawn} />
          {layout.shelf && (
            <span class="shelf" style={{ left: `${layout.shelf.x}px`, top: `${layout.shelf.y}px` }}>
              No links to the parts above
            </span>
          )}
          {nodes
            .toSorted((a, b) => boxOf(a.id).y - boxOf(b.id).y || boxOf(a.id).x - boxOf(b.id).x)
            .map((node) => (
              <Card
                key={node.id}
                node={node}
                drawing={drawing}
                isDim={isDim(node.id)}
                style={placed(boxOf(node.id))}
                onPoint={point}
                onFocus={() => bringIntoView(boxOf(node.id))}
              />
            ))}
        </div>
      </div>
      <Footer drawing={drawing} drawn={drawn} unseen={unseen} zoomBy={zoomBy} fit={fit} />
    </div>
  );
}
