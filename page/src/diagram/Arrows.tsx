import { classes } from "../ui/words";
import { detour } from "./additions";
import { curves } from "./curves";
import type { Shown } from "./emphasis";
import type { Layout, Point } from "./layout";
import { keyOf, reversed, thickness, type Arrow } from "./model";

// An arrow that points back runs beside the one that points down.
const BESIDE = 6;

function passesOf(layout: Layout, arrow: Arrow): Point[] {
  const beside = layout.routes.get(keyOf(reversed(arrow)))?.map(({ x, y }) => ({ x: x + BESIDE, y }));
  const [source, target] = [layout.boxes.get(arrow.source)!, layout.boxes.get(arrow.target)!];
  const lane = arrow.source.length + 2 * arrow.target.length;
  return layout.routes.get(keyOf(arrow)) ?? beside?.reverse() ?? detour(layout, source, target, lane);
}

export function Arrows({ layout, drawn }: { layout: Layout; drawn: Shown[] }) {
  const tones = new Map(drawn.map(({ arrow, tone }) => [keyOf(arrow), tone]));
  const courses = drawn
    .map((shown) => ({
      ...shown,
      source: layout.boxes.get(shown.arrow.source)!,
      target: layout.boxes.get(shown.arrow.target)!,
      passes: passesOf(layout, shown.arrow),
      isMutual: !layout.sideways && tones.get(keyOf(reversed(shown.arrow))) === shown.tone,
    }))
    // Two arrows of a kind between the same nodes are one line.
    .filter(({ isMutual, source, target }) => !isMutual || (source.y - target.y || source.x - target.x) < 0);
  const own = courses.flatMap((course) => {
    const shape = layout.sideways?.(course.source, course.target);
    return shape ? { ...course, ...shape } : [];
  });
  const rest = courses.filter(({ source, target }) => !layout.sideways?.(source, target));
  return (
    <svg aria-hidden="true">
      {[...curves(rest), ...own].map(({ arrow, tone, isDim, line, tip }) => (
        <g
          key={keyOf(arrow)}
          class={classes("arrow", tone, isDim && "dim")}
          data-from={arrow.source}
          data-to={arrow.target}
        >
          <path class="line" d={line} stroke-width={thickness(arrow)} />
          <path class="tip" d={tip} />
        </g>
      ))}
    </svg>
  );
}
