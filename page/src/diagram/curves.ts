/** The lines of the arrows between boxes. */

import { NODE_HEIGHT, type Box, type Point } from "./layout";

const HALF = NODE_HEIGHT / 2;
const TIP = 6;
const PORT_GAP = 11;
const CORNER = 14;

export interface Course {
  source: Box;
  target: Box;
  passes: Point[];
  /** It has a tip at both ends. */
  isMutual: boolean;
  /** It is on show only for a moment, and the others do not make room for it. */
  isPassing: boolean;
}

/** Where an arrow meets the top (-1) or the bottom (1) of a box. */
interface Port {
  box: Box;
  side: number;
  x: number;
}

/** Arrows fan out along a box's edge, towards where they go. */
function portOf(box: Box, towards: Point): Port {
  const x = box.x + Math.tanh((towards.x - box.x) / 200) * (box.width / 2 - CORNER);
  return { box, side: towards.y > box.y + HALF ? 1 : -1, x };
}

function spread(ports: Port[]): void {
  const [{ x, width }] = ports.sort((a, b) => a.x - b.x).map((port) => port.box) as [Box];
  const gap = Math.min(PORT_GAP, (width - 2 * CORNER) / ports.length);
  let limit = -Infinity;
  for (const port of ports) limit = (port.x = Math.max(port.x, limit)) + gap;
  limit = x + width / 2 - CORNER;
  for (const port of ports.toReversed()) limit = (port.x = Math.min(port.x, limit)) - gap;
}

const tipAt = ({ x, y }: Point, side: number) => `M${x - 4},${y + side}h8l-4,${-side * (TIP + 1)}z`;

function bend(from: Point, to: Point): string {
  const middle = (from.y + to.y) / 2;
  return `C${from.x},${middle} ${to.x},${middle} ${to.x},${to.y}`;
}

function curve({ passes, isMutual }: Course, from: Port, to: Port) {
  const start = { x: from.x, y: from.box.y + from.side * (HALF + (isMutual ? TIP : 0)) };
  const end = { x: to.x, y: to.box.y + to.side * (HALF + TIP) };
  let [line, at] = [`M${start.x},${start.y}`, start];
  for (const { x, y } of passes) {
    line += `${bend(at, { x, y: y - from.side * HALF })}V${y + from.side * HALF}`;
    at = { x, y: y + from.side * HALF };
  }
  line +=
    from.side === to.side ? `C${start.x},${start.y - 30} ${end.x},${end.y - 24} ${end.x},${end.y}` : bend(at, end);
  return { line, tip: tipAt(end, to.side) + (isMutual ? tipAt(start, from.side) : "") };
}

export function curves<C extends Course>(courses: C[]) {
  const docked = courses.map((course) => {
    const { source, target, passes } = course;
    return { course, from: portOf(source, passes[0] ?? target), to: portOf(target, passes.at(-1) ?? source) };
  });
  const lasting = docked.flatMap(({ course, from, to }) => (course.isPassing ? [] : [from, to]));
  for (const ports of Map.groupBy(lasting, ({ box, side }) => `${box.x} ${box.y} ${side}`).values()) spread(ports);
  return docked.map(({ course, from, to }) => ({ ...course, ...curve(course, from, to) }));
}
