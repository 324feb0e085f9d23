import type { ComponentChildren } from "preact";
import { Icon } from "./Icon";

interface HeadProps {
  kind: string;
  title: string;
  note: ComponentChildren;
  onClose?: () => void;
  children?: ComponentChildren;
}

export function Head({ kind, title, note, onClose, children }: HeadProps) {
  return (
    <header class={`panel-head kind-${kind}`}>
      <div class="panel-title">
        <Icon name={kind} />
        <h2>{title}</h2>
        {onClose && (
          <button class="plain" aria-label="Close" title="Close" onClick={onClose}>
            <Icon name="close" />
          </button>
        )}
      </div>
      <p class="hint">{note}</p>
      {children && <div class="actions">{children}</div>}
    </header>
  );
}
