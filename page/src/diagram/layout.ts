/** Where each node stands when a picture opens. */

import { Graph, layout as runDagre } from "@dagrejs/dagre";
import { compact, travel } from "./compaction";
import { keyOf, type Arrow, type Node } from "./model";
import { rank, type Ranking } from "./ranking";

export const NODE_HEIGHT = 46;
export const GAP = 18;
export const ROW_GAP = 36;
// The width to aim for, and how much of it a row's nodes may take. The rest is for arrows that pass.
const [ROOM, ROW_SHARE] = [980, 0.88];
const MOST_RETRIED = 40;
const [NARROWEST, WIDEST] = [104, 280];
// The icon, the padding, and the button that opens it.
const [TRIM, OPENER] = [48, 20];

export interface Point {
  x: number;
  y: number;
}

/** Its point is its middle. */
export interface Box extends Point {
  width: number;
}

export interface Layout {
  boxes: Map<string, Box>;
  /** Where an arrow passes each row between its ends. */
  routes: Map<string, Point[]>;
  resting: Set<string>;
  /** For the arrows that this layout draws its own way. */
  sideways?: (source: Box, target: Box) => { line: string; tip: string } | undefined;
  /** The top of the nodes that have no arrow, if they stand below others. */
  shelf?: Point;
}

const ruler = document.createElement("canvas").getContext("2d")!;

export function widthOf(node: Node): number {
  const measure = (text: string, font: string) => {
    ruler.font = `${font} ${getComputedStyle(document.body).fontFamily}`;
    return ruler.measureText(text).width;
  };
  const text = Math.max(measure(node.name, "600 13px"), measure(node.note, "11px"));
  return Math.ceil(Math.min(Math.max(text + TRIM + (node.opens ? OPENER : 0), NARROWEST), WIDEST));
}

function boundsOf(boxes: Iterable<Box>) {
  const all = [...boxes];
  return {
    left: Math.min(...all.map((box) => box.x - box.width / 2)),
    right: Math.max(...all.map((box) => box.x + box.width / 2)),
    top: Math.min(...all.map((box) => box.y)) - NODE_HEIGHT / 2,
    bottom: Math.max(...all.map((box) => box.y)) + NODE_HEIGHT / 2,
  };
}

/** Nodes that arrows join, with their places among themselves. */
type Island = Pick<Layout, "boxes" | "routes">;

export const extentOf = (island: Island) =>
  boundsOf([...island.boxes.values(), ...[...island.routes.values()].flat().map((point) => ({ ...point, width: 0 }))]);

function breadthOf(island: Island): number {
  const { left, right } = extentOf(island);
  return right - left;
}

function joined(ids: string[], arrows: Arrow[]): string[][] {
  const groups = new Map(ids.map((id) => [id, [id]]));
  for (const { source, target } of arrows) {
    const both = [...new Set([...groups.get(source)!, ...groups.get(target)!])];
    for (const id of both) groups.set(id, both);
  }
  return [...new Set(groups.values())].sort((a, b) => b.length - a.length);
}

function attempt(ids: string[], own: Arrow[], widths: Map<string, number>, rows: Ranking["rows"]) {
  // Numbers stand in for the ids, since the library keeps them as keys of plain objects.
  const keys = new Map(ids.map((id, index) => [id, `n${index}`]));
  const graph = new Graph().setGraph({ nodesep: GAP, edgesep: 12, ranksep: ROW_GAP });
  for (const [id, key] of keys) graph.setNode(key, { width: widths.get(id), height: NODE_HEIGHT });
  // A row that only arrows pass would be wasted.
  const used = [...new Set(ids.map((id) => rows.get(id)!))].sort((a, b) => a - b);
  for (const { source, target } of own) {
    const minlen = used.indexOf(rows.get(target)!) - used.indexOf(rows.get(source)!);
    graph.setEdge(keys.get(source)!, keys.get(target)!, { minlen });
  }
  runDagre(graph);
  const boxes = new Map<string, Box>([...keys].map(([id, key]) => [id, graph.node(key)]));
  const chains = own.map(({ source, target }) => {
    const points: Point[] = graph.edge(keys.get(source)!, keys.get(target)!).points;
    const passes = points.slice(1, -1).filter((_, index) => index % 2);
    return [boxes.get(source)!, ...passes.map((point) => ({ ...point, width: 0 })), boxes.get(target)!];
  });
  compact(chains, GAP);
  const routes = new Map(own.map((arrow, index) => [keyOf(arrow), chains[index]!.slice(1, -1)]));
  return { boxes, routes, cost: travel(chains) };
}

/** What the library makes of a graph depends on the order in which it is given, so it gets a few. */
function islandOf(ids: string[], widths: Map<string, number>, { rows, spine }: Ranking): Island {
  const own = spine.filter((arrow) => ids.includes(arrow.source));
  const orders = [
    own,
    own.toReversed(),
    own.toSorted((a, b) => b.weight - a.weight),
    own.toSorted((a, b) => a.weight - b.weight),
  ];
  return orders
    .slice(0, ids.length > MOST_RETRIED ? 1 : undefined)
    .map((arrows) =>
      attempt([...new Set(arrows.flatMap((arrow) => [arrow.source, arrow.target]))], arrows, widths, rows),
    )
    .reduce((best, other) => (other.cost < best.cost ? other : best));
}

/** Sets islands side by side from `top` down, each shelf centred. Returns where the last shelf ends. */
function shelve(layout: Layout, islands: Island[], top: number, room: number, gap: number): number {
  let bottom = top;
  for (const waiting = [...islands]; waiting.length; top = bottom + gap) {
    let total = -gap;
    const past = waiting.findIndex((island) => (total += breadthOf(island) + gap) > room);
    const shelf = waiting.splice(0, past < 0 ? waiting.length : Math.max(past, 1));
    let left = -shelf.reduce((sum, island) => sum + breadthOf(island) + gap, -gap) / 2;
    for (const island of shelf) {
      const extent = extentOf(island);
      const moved = <P extends Point>(at: P) => ({ ...at, x: at.x + left - extent.left, y: at.y + top - extent.top });
      for (const [id, box] of island.boxes) layout.boxes.set(id, moved(box));
      for (const [key, route] of island.routes) layout.routes.set(key, route.map(moved));
      left += breadthOf(island) + gap;
      bottom = Math.max(bottom, top + extent.bottom - extent.top);
    }
  }
  return bottom;
}

export function layOut(nodes: Node[], arrows: Arrow[]): Layout {
  const widths = new Map(nodes.map((node) => [node.id, widthOf(node)]));
  const room = ROOM * Math.max(1, Math.sqrt(nodes.length / 26));
  const ranking = rank([...widths.keys()], arrows, (id) => (widths.get(id)! + GAP) / (room * ROW_SHARE));
  const layout: Layout = { boxes: new Map(), routes: new Map(), resting: ranking.resting };
  const islands = joined([...ranking.rows.keys()], ranking.spine).map((ids) => islandOf(ids, widths, ranking));
  const top = shelve(layout, islands, 0, room, ROW_GAP) + ROW_GAP + 18;
  const loose = [...widths]
    .filter(([id]) => !ranking.rows.has(id))
    .map(([id, width]): Island => ({ boxes: new Map([[id, { x: 0, y: 0, width }]]), routes: new Map() }));
  if (islands.length && loose.length) layout.shelf = { x: 0, y: top };
  shelve(layout, loose, top, room, GAP);
  return layout;
}
