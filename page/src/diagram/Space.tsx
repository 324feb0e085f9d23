/** The same drawing in 3D. Its labels are the flat diagram's cards, so they take the same clicks and keys. */

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { isDark } from "../data/preferences";
import { useLazy, type LazyParts } from "../lazy/load";
import { Failed, Loading, Notice } from "../ui/States";
import { extend } from "./additions";
import { Card } from "./Card";
import { DIRECTIONS } from "./Diagram";
import { useEmphasis } from "./emphasis";
import { Footer } from "./Footer";
import { layOut, type Point } from "./layout";
import { thickness, type Drawing } from "./model";

type Create = NonNullable<LazyParts["space"]>;

const [STRETCH, DEPTH] = [1.15, 130];

/** From the front it is the flat picture. Neighbours stand at different depths, so a turn parts their arrows. */
const inSpace = ({ x, y }: Point) => ({ x: x * STRETCH, y: -y * STRETCH, z: DEPTH * Math.sin(x / 70 + y / 35) });

export function Space(drawing: Drawing) {
  const { part, failure } = useLazy("space");
  if (failure) return <Failed failure={failure} />;
  return part ? <Scene drawing={drawing} create={part} /> : <Loading what="Loading the 3D view" />;
}

function Scene({ drawing, create }: { drawing: Drawing; create: Create }) {
  const { nodes, arrows } = drawing;
  const frame = useRef<HTMLDivElement>(null);
  const space = useRef<ReturnType<Create> | null>(null);
  const cards = useRef(new Map<string | undefined, HTMLElement>());
  const [hasFailed, setFailed] = useState(false);
  const layout = useMemo(() => layOut(nodes, arrows), []);
  extend(layout, nodes, arrows);
  const { drawn, isDim, point, unseen } = useEmphasis(drawing, layout.resting);
  // A change of theme has to paint the scene again.
  isDark();

  function pin(id: string, x: number, y: number, nearness: number) {
    const style = cards.current.get(id)?.style;
    if (style) Object.assign(style, { left: `${x}px`, top: `${y}px`, display: nearness > 0 ? "" : "none" });
  }

  useLayoutEffect(() => {
    try {
      space.current = create(frame.current!.querySelector("canvas")!, pin);
    } catch {
      setFailed(true);
    }
    return () => space.current?.close();
  }, []);

  useLayoutEffect(() => {
    if (!frame.current) return;
    const all = [...frame.current.querySelectorAll<HTMLElement>(".card")];
    cards.current = new Map(all.map((card) => [card.dataset.id, card]));
    const probe = frame.current.querySelector("canvas")!;
    const paint = (name: string) => ((probe.style.color = `var(--${name})`), getComputedStyle(probe).color);
    const tones = new Map([...new Set(drawn.map(({ tone }) => tone))].map((tone) => [tone, paint(tone)]));
    const largest = Math.max(...nodes.map((node) => node.size ?? 0), 1);
    space.current?.show({
      nodes: nodes.map(({ id, size = 0 }) => ({
        id,
        ...inSpace(layout.boxes.get(id)!),
        radius: 7 + 15 * Math.sqrt(size / largest),
        color: getComputedStyle(cards.current.get(id)!.querySelector(".icon")!).color,
        isDim: isDim(id),
      })),
      links: drawn.map(({ arrow, tone, isDim }) => ({
        ...arrow,
        width: thickness(arrow),
        color: tones.get(tone)!,
        isDim,
      })),
      floor: paint("line"),
    });
  });

  function turn(event: KeyboardEvent) {
    const direction = DIRECTIONS[event.key];
    if (direction && !event.altKey) space.current?.turn(...direction);
  }

  if (hasFailed)
    return (
      <Notice icon="alert" title="The 3D view needs WebGL">
        This browser has it turned off.
      </Notice>
    );
  return (
    <div class="diagram">
      <div
        class="frame space"
        ref={frame}
        role="group"
        tabIndex={-1}
        aria-label={`${drawing.label}, in 3D`}
        onKeyDown={turn}
      >
        <canvas />
        {nodes.map((node) => (
          <Card key={node.id} node={node} drawing={drawing} isDim={isDim(node.id)} onPoint={point} />
        ))}
      </div>
      <Footer
        drawing={drawing}
        drawn={drawn}
        unseen={unseen}
        zoomBy={(factor) => space.current?.zoom(factor)}
        fit={() => space.current?.fit()}
      />
    </div>
  );
}
