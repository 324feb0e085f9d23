import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { nameOf, pathOf } from "../data/ids";
import { reveal } from "../data/moves";
import { go, view, type View } from "../data/view";
import { number } from "./words";

export function Toggle({ setting, children }: { setting: keyof View; children: ComponentChildren }) {
  const isOn = Boolean(view.value[setting]);
  return (
    <button class="toggle" role="switch" aria-checked={isOn} onClick={() => go({ [setting]: isOn ? "" : "1" })}>
      {children}
    </button>
  );
}

export function Segments({ setting, choices }: { setting: keyof View; choices: [value: string, label: string][] }) {
  return (
    <div class="segments">
      {choices.map(([value, label]) => (
        <button aria-pressed={view.value[setting] === value} onClick={() => go({ [setting]: value })}>
          {label}
        </button>
      ))}
    </div>
  );
}

interface ListProps<T> {
  title: string;
  items: T[];
  /** Of which `items` are the first. */
  total?: number;
  first?: number;
  row: (item: T) => ComponentChildren;
}

const MORE = 200;

/** A titled list that starts short. With no items, it is not there. */
export function List<T>({ title, items, total = items.length, first = 6, row }: ListProps<T>) {
  const [wanted, setShown] = useState(first);
  // The button would take the room of the one row that it hides.
  const shown = items.length === wanted + 1 ? items.length : wanted;
  if (!items.length) return null;
  return (
    <section class="list" aria-label={title}>
      <h3>
        {title} <span class="count">{number(total)}</span>
      </h3>
      <ul>
        {items.slice(0, shown).map((item) => (
          <li>{row(item)}</li>
        ))}
      </ul>
      {shown < items.length ? (
        <button class="link" onClick={() => setShown(shown + MORE)}>
          {items.length - shown > MORE ? "Show more" : `Show ${items.length - shown} more`}
        </button>
      ) : (
        total > items.length && <p class="hint">and {number(total - items.length)} more</p>
      )}
    </section>
  );
}

/** A row that leads to a symbol or file. */
export function CodeRow({ id, line, children }: { id: string; line?: number; children?: ComponentChildren }) {
  return (
    <button class="row" title={id} onClick={() => reveal(id)}>
      <span class="row-name">{nameOf(id)}</span>
      <Path path={line ? `${pathOf(id)}:${line}` : pathOf(id)} />
      {children}
    </button>
  );
}

/** If it is too long, it loses its start. */
export const Path = ({ path }: { path: string }) => (
  <span class="row-path">
    <bdi>{path}</bdi>
  </span>
);

const CONFIDENCES = {
  exact: ["exact", "Scopes and imports prove it, or a language server does"],
  inferred: ["inferred", "Declared or inferred types give it"],
  guess: ["possible", "Only the name matches"],
};

export function ConfidenceTag({ confidence }: { confidence: keyof typeof CONFIDENCES }) {
  const [word, explanation] = CONFIDENCES[confidence];
  return (
    <span class={`tag ${confidence}`} title={explanation}>
      {word}
    </span>
  );
}
