import type { Change } from "../data/types";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [520, 220, 36, 8, 12, 28];
const WIDEST_BAR = 28;
const MAX_LABELS = 12;

export const signed = (value: number) => (value > 0 ? `+${value}` : value < 0 ? `−${-value}` : "0");

/** What each session added and removed, and the running sum of both. */
export function Chart({ title, changes }: { title: string; changes: Change[] }) {
  let sum = 0;
  const sums = changes.map(({ added, removed }) => (sum += added - removed));
  const high = Math.max(1, ...sums, ...changes.map((change) => change.added));
  const low = Math.min(0, ...sums, ...changes.map((change) => -change.removed));
  const steps = [1, 10, 100, 1000].flatMap((power) => [power, 2 * power, 5 * power]);
  const step = steps.find((size) => (high - low) / size <= 5) ?? high - low;
  const [top, bottom] = [Math.ceil(high / step) * step, Math.floor(low / step) * step];
  const ticks = Array.from({ length: (top - bottom) / step + 1 }, (_, index) => bottom + index * step);
  const slot = (WIDTH - LEFT - RIGHT) / changes.length;
  const bar = Math.min(slot * 0.6, WIDEST_BAR);
  const x = (index: number) => LEFT + slot * (index + 0.5);
  const y = (value: number) => TOP + ((top - value) / (top - bottom)) * (HEIGHT - TOP - BOTTOM);
  return (
    <figure class="chart">
      <figcaption>
        <h3>{title}</h3>
        <strong>{signed(sum)}</strong>
        <span class="legend">
          <span class="key added">added</span>
          <span class="key removed">removed</span>
          <span class="key sum">running sum</span>
        </span>
      </figcaption>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={`${title} by session: ${signed(sum)} in all`}>
        {ticks.map((tick) => (
          <g class={tick ? "tick" : "tick zero"}>
            <line x1={LEFT} x2={WIDTH - RIGHT} y1={y(tick)} y2={y(tick)} />
            <text x={LEFT - 8} y={y(tick) + 4}>
              {signed(tick)}
            </text>
          </g>
        ))}
        {changes.map(({ added, removed }, index) => (
          <g>
            <title>{`Session ${index + 1}: ${added} added, ${removed} removed`}</title>
            <rect class="added" x={x(index) - bar / 2} width={bar} y={y(added)} height={y(0) - y(added)} rx="2" />
            <rect class="removed" x={x(index) - bar / 2} width={bar} y={y(0)} height={y(0) - y(removed)} rx="2" />
            {index % Math.ceil(changes.length / MAX_LABELS) === 0 && (
              <text x={x(index)} y={HEIGHT - 6}>
                {index + 1}
              </text>
            )}
          </g>
        ))}
        <polyline points={sums.map((value, index) => `${x(index)},${y(value)}`).join(" ")} />
        {sums.map((value, index) => (
          <circle cx={x(index)} cy={y(value)} r="3" />
        ))}
      </svg>
    </figure>
  );
}
