import { Icon } from "../ui/Icon";
import { counted } from "../ui/words";
import type { Shown } from "./emphasis";
import type { Drawing } from "./model";

const STEP = 1.3;

interface Props {
  drawing: Drawing;
  drawn: Shown[];
  unseen: number;
  zoomBy: (factor: number) => void;
  fit: () => void;
}

/** The key to the arrows that are on show, and the zoom. */
export function Footer({ drawing: { nodes, keys = {} }, drawn, unseen, zoomBy, fit }: Props) {
  const badges = nodes.flatMap((node) => node.badge?.tint ?? []);
  return (
    <div class="diagram-footer">
      <div class="legend">
        {Object.entries(keys)
          .filter(([tone]) => drawn.some((shown) => shown.tone === tone))
          .map(([tone, explanation]) => (
            <span class={`key ${tone}`}>{explanation}</span>
          ))}
        {badges[0] && (
          <span>
            <span class={`card-badge ${badges[0]}`}>n</span> {badges[0] === "affected" ? "dependents" : "findings"}
          </span>
        )}
        {unseen > 0 && <span class="hint">Point at a box for {counted(unseen, "more link")}</span>}
      </div>
      <div class="segments">
        <button aria-label="Zoom out" title="Zoom out" onClick={() => zoomBy(1 / STEP)}>
          <Icon name="minus" />
        </button>
        <button aria-label="Zoom in" title="Zoom in" onClick={() => zoomBy(STEP)}>
          <Icon name="plus" />
        </button>
        <button aria-label="Fit to the window" title="Fit to the window" onClick={() => fit()}>
          <Icon name="fit" />
        </button>
      </div>
    </div>
  );
}
