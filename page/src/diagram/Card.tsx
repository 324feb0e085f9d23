import { Icon } from "../ui/Icon";
import { classes } from "../ui/words";
import type { Drawing, Node } from "./model";

/** Twelve hues, taken in strides so that neighbours differ. Red and orange are left to the findings. */
export const layerStyle = (layer: number | undefined) =>
  layer === undefined ? {} : { "--layer": String(70 + ((layer * 5 + 7) % 12) * 23) };

interface Props {
  node: Node;
  drawing: Drawing;
  isDim: boolean;
  style?: Record<string, string>;
  onPoint: (id: string) => void;
  onFocus?: () => void;
}

/** A click or Space selects it. A double click, Enter or its arrow opens it. */
export function Card({ node, drawing: { selected, onSelect, onOpen }, isDim, style, onPoint, onFocus }: Props) {
  const open = () => (node.opens ? onOpen : onSelect)?.(node.id);
  const isSelected = node.id === selected;
  return (
    <div
      class={classes(
        "card",
        `kind-${node.kind}`,
        node.layer !== undefined && "layered",
        node.light,
        node.isCurrent && "current",
        isDim && "dim",
        isSelected && "selected",
      )}
      style={{ ...style, ...layerStyle(node.layer) }}
      data-id={node.id}
      onPointerEnter={() => onPoint(node.id)}
      onPointerLeave={() => onPoint("")}
    >
      <button
        class="card-main"
        title={node.id}
        aria-current={node.isCurrent ? "step" : undefined}
        aria-pressed={isSelected}
        onClick={() => onSelect?.(node.id)}
        onDblClick={open}
        onFocus={(event) => event.currentTarget.matches(":focus-visible") && (onPoint(node.id), onFocus?.())}
        onBlur={() => onPoint("")}
        onKeyDown={(event) => event.key === "Enter" && (event.preventDefault(), open())}
      >
        <Icon name={node.kind} />
        <span class="card-text">
          <span class="card-name">{node.name}</span>
          <span class="card-note">{node.note}</span>
        </span>
      </button>
      {node.opens && (
        <button class="card-open" tabIndex={-1} aria-label={`Open ${node.name}`} title="Open" onClick={open}>
          <Icon name="into" />
        </button>
      )}
      {node.badge && (
        <span class={`card-badge ${node.badge.tint}`} title={node.badge.explanation}>
          {node.badge.count}
        </span>
      )}
      {node.isChanged && <span class="card-changed" title="Changed since this page was opened" />}
    </div>
  );
}
