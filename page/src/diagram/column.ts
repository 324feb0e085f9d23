/** A layout for a process: its usual way straight down, and what only a setback leads to beside that. */

import { GAP, NODE_HEIGHT, widthOf, type Box, type Layout } from "./layout";
import { keyOf, type Arrow, type Node } from "./model";

const PITCH = NODE_HEIGHT + 20;
const ASIDE = 110;

/** An arrow that does not lead to the next box down leaves by a side: across, or in a bow around its column. */
function sideways(source: Box, target: Box) {
  const isAcross = Math.abs(source.x - target.x) >= source.width + ASIDE;
  if (!isAcross && target.y - source.y === PITCH) return undefined;
  const side = isAcross ? Math.sign(target.x - source.x) : source.x > 0 ? 1 : -1;
  const entry = isAcross ? -side : side;
  const reach = isAcross ? ASIDE / 2 : 30 + Math.abs(source.y - target.y) / 8;
  const lane = (isAcross ? side : 1) * 8;
  const [x1, y1] = [source.x + (side * source.width) / 2, source.y + (isAcross ? lane : -lane)];
  const [x2, y2] = [target.x + entry * (target.width / 2 + 6), target.y + lane];
  return {
    line: `M${x1},${y1}C${x1 + side * reach},${y1} ${x2 + entry * reach},${y2} ${x2},${y2}`,
    tip: `M${x2 + entry},${y2 - 4}v8l${-entry * 7},-4z`,
  };
}

/** It starts at the first node. A marked arrow is a setback. */
export function inColumn(nodes: Node[], arrows: Arrow[]): Layout {
  const usual = arrows.filter((arrow) => !arrow.mark);
  const rows = new Map<string, number>();
  function descend(id: string, way: string[]) {
    if (way.includes(id) || (rows.get(id) ?? -1) >= way.length) return;
    rows.set(id, way.length);
    for (const arrow of usual) if (arrow.source === id) descend(arrow.target, [...way, id]);
  }
  descend(nodes[0]!.id, []);
  const width = Math.max(...nodes.map(widthOf));
  const layout: Layout = { boxes: new Map(), routes: new Map(), resting: new Set(usual.map(keyOf)), sideways };
  for (const [row, members] of Map.groupBy(rows.keys(), (id) => rows.get(id)!)) {
    const left = ((1 - members.length) * (width + GAP)) / 2;
    members.forEach((id, index) => layout.boxes.set(id, { x: left + index * (width + GAP), y: row * PITCH, width }));
  }
  const x = Math.max(...[...layout.boxes.values()].map((box) => box.x)) + width + ASIDE;
  let y = -PITCH;
  for (const { id } of nodes.filter((node) => !rows.has(node.id))) {
    const entry = arrows.find((arrow) => arrow.target === id && layout.boxes.has(arrow.source));
    y = Math.max(y, entry ? layout.boxes.get(entry.source)!.y : 0) + PITCH;
    layout.boxes.set(id, { x, y, width });
    if (entry) layout.resting.add(keyOf(entry));
  }
  return layout;
}
