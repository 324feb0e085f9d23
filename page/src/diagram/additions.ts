/** Finding room in a layout for what comes later. Nothing that has a place is moved. */

import { GAP, NODE_HEIGHT, ROW_GAP, widthOf, type Box, type Layout, type Point } from "./layout";
import type { Arrow, Node } from "./model";

/** A newcomer takes the free place nearest to a neighbour, in the row above what it uses or below its user. */
export function extend(layout: Layout, nodes: Node[], arrows: Arrow[]): void {
  const present = new Set(nodes.map((node) => node.id));
  for (const id of layout.boxes.keys()) if (!present.has(id)) layout.boxes.delete(id);
  for (const key of layout.routes.keys()) {
    if (!key.split("\n").every((id) => present.has(id))) layout.routes.delete(key);
  }
  for (const node of nodes.filter(({ id }) => !layout.boxes.has(id))) {
    const [boxes, width, step] = [[...layout.boxes.values()], widthOf(node), NODE_HEIGHT + ROW_GAP];
    const wishes = arrows.flatMap(({ source, target }) => {
      const other = layout.boxes.get(source === node.id ? target : target === node.id ? source : "\n");
      return other ? { x: other.x, y: other.y + (source === node.id ? -step : step) } : [];
    });
    const { x, y } = wishes[0] ?? boxes.toSorted((a, b) => b.y - a.y)[0] ?? { x: 0, y: 0 };
    const passing = [...layout.routes.values()].flat().map((point) => ({ ...point, width: 0 }));
    const taken = [...boxes, ...passing].filter((box) => Math.abs(box.y - y) < NODE_HEIGHT + GAP / 2);
    const isFree = (at: number) => taken.every((box) => Math.abs(box.x - at) >= (box.width + width) / 2 + GAP);
    let shift = 0;
    while (!isFree(x + shift)) shift = shift > 0 ? -shift : GAP - shift;
    layout.boxes.set(node.id, { x: x + shift, y, width });
  }
}

/** A way between the boxes, through each row from one end to the other. Arrows of another `lane` run beside it. */
export function detour(layout: Layout, source: Box, target: Box, lane: number): Point[] {
  const between = [...layout.boxes.values()].filter((box) => (box.y - source.y) * (target.y - box.y) > 1);
  const rows = [...Map.groupBy(between, (box) => box.y)].sort(([a], [b]) => (a - b) * (target.y - source.y));
  const clearance = GAP / 2 + ((lane % 3) - 1) * 4;
  let last = source.x;
  return rows.map(([y, boxes]) => {
    const straight = source.x + ((target.x - source.x) * (y - source.y)) / (target.y - source.y);
    const sides = boxes.flatMap((box) => [-1, 1].map((side) => box.x + side * (box.width / 2 + clearance)));
    const free = [straight, last, ...sides].filter((x) =>
      boxes.every((box) => Math.abs(box.x - x) > box.width / 2 + 4),
    );
    const cost = (x: number) => Math.abs(x - straight) + 1.2 * Math.abs(x - last);
    last = free.sort((a, b) => cost(a) - cost(b))[0] ?? straight;
    return { x: last, y };
  });
}
