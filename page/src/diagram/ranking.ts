/** Which way is down, and which arrows are enough to show it. */

import { keyOf, type Arrow } from "./model";

// With no more arrows for each node than this, all can be drawn.
const SPARSE = 1.4;
const MAX_OUTGOING = 3;
// A node's heaviest arrow is drawn though others imply it, if it spans no more rows than this.
const SHORT_SPAN = 3;
// While there are more rows than this, ever more of each node's lighter arrows have no say in them.
const MOST_ROWS = 8;
const LEAST_SHARES = [0.03, 0.06, 0.1, 0.15, 0.25];

/** Users before what they use. In a cycle, the lighter arrows are the ones that point back. */
function ordered(ids: string[], arrows: Arrow[]): string[] {
  const left = new Map(ids.map((id) => [id, { out: 0, in: 0 }]));
  const touching = Map.groupBy(
    arrows.flatMap((arrow) => [arrow.source, arrow.target].map((id) => ({ id, arrow }))),
    (end) => end.id,
  );
  const count = (arrow: Arrow, sign: number) => {
    const [source, target] = [left.get(arrow.source), left.get(arrow.target)];
    if (!source || !target) return;
    source.out += sign * arrow.weight;
    target.in += sign * arrow.weight;
  };
  for (const arrow of arrows) count(arrow, 1);
  const [head, tail]: [string[], string[]] = [[], []];
  while (left.size) {
    const entries = [...left];
    const sink = entries.find(([, weight]) => !weight.out);
    const [id] = sink ?? entries.reduce((a, b) => (b[1].in / b[1].out < a[1].in / a[1].out ? b : a));
    (sink ? tail : head).push(id);
    for (const { arrow } of touching.get(id) ?? []) count(arrow, -1);
    left.delete(id);
  }
  return [...head, ...tail.reverse()];
}

/** Moves each node to where the least weight points back. A small user of a large part is otherwise left below it. */
function sifted(order: string[], arrows: Arrow[]): string[] {
  const balance = new Map(order.map((id) => [id, new Map<string, number>()]));
  for (const { source, target, weight } of arrows) {
    balance.get(source)!.set(target, (balance.get(source)!.get(target) ?? 0) + weight);
    balance.get(target)!.set(source, (balance.get(target)!.get(source) ?? 0) - weight);
  }
  for (const id of [...order, ...order]) {
    const [from, others] = [order.indexOf(id), order.filter((other) => other !== id)];
    let sum = 0;
    const costs = [0, ...others.map((other) => (sum += balance.get(id)!.get(other) ?? 0))];
    const least = Math.min(...costs);
    if (least < costs[from]!) order = others.toSpliced(costs.indexOf(least), 0, id);
  }
  return order;
}

/** Without an arrow that a longer way implies. Each node keeps its heaviest ones, and one that leads to it. */
function reduced(order: string[], down: Arrow[]): Arrow[] {
  const heaviestFirst = down.toSorted((a, b) => b.weight - a.weight);
  const outgoing = Map.groupBy(heaviestFirst, (arrow) => arrow.source);
  const below = new Map<string, Set<string>>();
  const [kept, needed]: [Set<Arrow>, Set<Arrow>] = [new Set(), new Set()];
  for (const id of order.toReversed()) {
    const own = outgoing.get(id) ?? [];
    const implied = new Set(own.flatMap((arrow) => [...(below.get(arrow.target) ?? [])]));
    const direct = own.filter((arrow) => !implied.has(arrow.target));
    for (const arrow of direct) needed.add(arrow);
    for (const arrow of direct.slice(0, MAX_OUTGOING)) kept.add(arrow);
    below.set(id, new Set([...implied, ...own.map((arrow) => arrow.target)]));
  }
  const reached = new Set([...kept].map((arrow) => arrow.target));
  for (const arrow of heaviestFirst.filter((arrow) => needed.has(arrow))) {
    if (!reached.has(arrow.target)) kept.add(arrow);
    reached.add(arrow.target);
  }
  return [...kept];
}

export interface Ranking {
  /** Only of the nodes that have an arrow. */
  rows: Map<string, number>;
  /** The arrows that shape the layout. They all point down. */
  spine: Arrow[];
  /** The keys of those that are drawn at rest. */
  resting: Set<string>;
}

/** Those with a share of their source's weight, and each node's heaviest in and out. */
function weighty(arrows: Arrow[], share: number): Arrow[] {
  const heaviestFirst = arrows.toSorted((a, b) => b.weight - a.weight);
  const kept = [...Map.groupBy(heaviestFirst, (arrow) => arrow.source).values()].flatMap((own) => {
    const total = own.reduce((sum, arrow) => sum + arrow.weight, 0);
    return own.filter((arrow, index) => !index || arrow.weight >= share * total);
  });
  const incoming = [...Map.groupBy(heaviestFirst, (arrow) => arrow.target).values()].map((own) => own[0]!);
  return [...new Set([...kept, ...incoming])];
}

/** A row takes nodes until their widths add up to 1. */
function rowsOf(order: string[], arrows: Arrow[], width: (id: string) => number): Map<string, number> {
  const [incoming, outgoing] = [Map.groupBy(arrows, (a) => a.target), Map.groupBy(arrows, (a) => a.source)];
  const [rows, filled] = [new Map<string, number>(), new Map<number, number>()];
  const fits = (id: string, row: number) => !filled.get(row) || filled.get(row)! + width(id) <= 1;
  const fill = (row: number, amount: number) => filled.set(row, (filled.get(row) ?? 0) + amount);
  for (const id of order) {
    let row = Math.max(0, ...(incoming.get(id) ?? []).map((arrow) => rows.get(arrow.source)! + 1));
    while (!fits(id, row)) row++;
    rows.set(id, row);
    fill(row, width(id));
  }
  // A node sinks towards what it uses wherever that shortens more arrows than it lengthens.
  for (const id of order.toReversed()) {
    const [own, from] = [outgoing.get(id) ?? [], rows.get(id)!];
    if (own.length <= (incoming.get(id)?.length ?? 0)) continue;
    let row = Math.min(...own.map((arrow) => rows.get(arrow.target)!)) - 1;
    while (row > from && !fits(id, row)) row--;
    rows.set(id, row);
    fill(from, -width(id));
    fill(row, width(id));
  }
  return rows;
}

export function rank(ids: string[], arrows: Arrow[], width: (id: string) => number): Ranking {
  const linked = new Set(arrows.flatMap((arrow) => [arrow.source, arrow.target]));
  const order = sifted(
    ordered(
      ids.filter((id) => linked.has(id)),
      arrows,
    ),
    arrows,
  );
  const position = new Map(order.map((id, index) => [id, index]));
  const down = arrows.filter((arrow) => position.get(arrow.source)! < position.get(arrow.target)!);
  if (arrows.length <= SPARSE * order.length + 2) {
    return { rows: rowsOf(order, down, width), spine: down, resting: new Set(arrows.map(keyOf)) };
  }
  let needed = reduced(order, down);
  for (const share of LEAST_SHARES) {
    if (Math.max(...rowsOf(order, needed, () => 0).values()) >= MOST_ROWS)
      needed = reduced(order, weighty(down, share));
  }
  const rows = rowsOf(order, needed, width);
  const heaviest = new Map(down.toSorted((a, b) => a.weight - b.weight).map((arrow) => [arrow.source, arrow]));
  const span = (arrow: Arrow) => rows.get(arrow.target)! - rows.get(arrow.source)!;
  const short = [...heaviest.values()].filter((arrow) => span(arrow) > 0 && span(arrow) <= SHORT_SPAN);
  const spine = [...new Set([...needed, ...short])];
  return { rows, spine, resting: new Set(spine.map(keyOf)) };
}
