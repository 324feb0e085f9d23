/** Draws a layered layout together sideways. The order within each row stays, and with it the crossings. */

import type { Box } from "./layout";

const ROUNDS = 60;
// How strongly everything is drawn to the middle, against each of its neighbours' 1.
const GRAVITY = 0.12;
// An arrow that passes a row would rather run straight than lie near its ends.
const STIFFNESS = 4;

const distance = (a: Box, b: Box, gap: number) => (a.width + b.width) / 2 + (a.width && b.width ? gap : 0.7 * gap);

/** The places nearest to the wishes that keep the order and the room, by pooling neighbours that collide. */
function settle(row: Box[], wishes: number[], gap: number): void {
  const offsets = [0];
  row.slice(1).forEach((box, index) => offsets.push(offsets[index]! + distance(row[index]!, box, gap)));
  const pools: { sum: number; size: number }[] = [];
  wishes.forEach((wish, index) => {
    let pool = { sum: wish - offsets[index]!, size: 1 };
    for (let last; (last = pools.at(-1)) && last.sum / last.size > pool.sum / pool.size; pools.pop()) {
      pool = { sum: pool.sum + last.sum, size: pool.size + last.size };
    }
    pools.push(pool);
  });
  const starts = pools.flatMap(({ sum, size }) => Array<number>(size).fill(sum / size));
  row.forEach((box, index) => (box.x = starts[index]! + offsets[index]!));
}

/** Puts as many passes of an arrow in one line as their neighbours allow. */
function straighten(passes: Box[], rows: Box[][], gap: number): void {
  let [run, low, high]: [Box[], number, number] = [[], -Infinity, Infinity];
  for (const pass of passes) {
    const row = rows.find((boxes) => boxes.includes(pass))!;
    const [left, right] = [row[row.indexOf(pass) - 1], row[row.indexOf(pass) + 1]];
    const least = left ? left.x + distance(left, pass, gap) : -Infinity;
    const most = right ? right.x - distance(pass, right, gap) : Infinity;
    if (least > high || most < low) [run, low, high] = [[], least, most];
    [low, high] = [Math.max(low, least), Math.min(high, most)];
    run.push(pass);
    const x = Math.min(Math.max(run[0]!.x, low), high);
    for (const member of run) member.x = x;
  }
}

/** A chain is an arrow: its source, a box of no width for each row that it passes, and its target. */
export function compact(chains: Box[][], gap: number): void {
  const hops = chains.flatMap((chain) => chain.slice(1).map((box, index) => [chain[index]!, box] as const));
  const ties = Map.groupBy([...hops, ...hops.map(([a, b]) => [b, a] as const)], ([own]) => own);
  const boxes = [...ties.keys()].sort((a, b) => a.x - b.x);
  const rows = [...Map.groupBy(boxes, (box) => Math.round(box.y)).values()];
  const middle = (boxes[0]!.x + boxes.at(-1)!.x) / 2;

  function wishOf(box: Box): number {
    let [sum, weight] = [middle * GRAVITY, GRAVITY];
    for (const [, other] of ties.get(box)!) {
      const pull = box.width || other.width ? 1 : STIFFNESS;
      [sum, weight] = [sum + other.x * pull, weight + pull];
    }
    return sum / weight;
  }

  for (let round = 0; round < ROUNDS; round++) for (const row of rows) settle(row, row.map(wishOf), gap);
  for (const chain of [...chains, ...chains]) straighten(chain.slice(1, -1), rows, gap);
}

/** How far the arrows run sideways in all. */
export const travel = (chains: Box[][]) =>
  chains
    .flatMap((chain) => chain.slice(1).map((box, index) => Math.abs(box.x - chain[index]!.x)))
    .reduce((a, b) => a + b);
