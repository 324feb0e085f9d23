import { useEffect, useRef, useState } from "preact/hooks";
import { isFolder, nameOf, pathOf } from "../data/ids";
import { useAnswer } from "../data/live";
import { searching } from "../data/moves";
import { isExport } from "../data/recorded";
import type { Suggestion } from "../data/types";
import { Path } from "./controls";
import { Dialog } from "./Dialog";
import { Icon } from "./Icon";

const PAUSE_MS = 120;

const close = () => (searching.value = null);

export function Search({ prompt, codeOnly, choose }: NonNullable<typeof searching.value>) {
  const last = useRef<Suggestion[]>([]);
  const [typed, setTyped] = useState("");
  const [settled, settle] = useState("");
  const [index, setIndex] = useState(0);
  const [wantsFirst, setWantsFirst] = useState(false);
  const text = typed.trim();
  const { data, failure } = useAnswer("search", settled ? { text: settled } : null, null);
  if (data || failure || !text) last.current = (text && data?.found.filter(([id]) => !codeOnly || !isFolder(id))) || [];
  const [found, isCurrent] = [last.current, settled === text && Boolean(data)];

  function pick(suggestion?: Suggestion) {
    if (!suggestion) return;
    close();
    choose(suggestion[0]);
  }

  useEffect(() => {
    const timer = setTimeout(() => settle(text), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  // Enter may come before the results for what was typed.
  useEffect(() => void (wantsFirst && isCurrent && pick(found[0])), [wantsFirst, isCurrent]);
  useEffect(() => void document.getElementById(`found-${index}`)?.scrollIntoView({ block: "nearest" }), [index]);

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing || (!step && event.key !== "Enter")) return;
    event.preventDefault();
    if (step) setIndex((index + step + found.length) % found.length || 0);
    else if (isCurrent) pick(found[index]);
    else setWantsFirst(true);
  }

  function status() {
    if (failure) return failure.message;
    if (text) return isCurrent ? `Nothing matches “${text}”.` : "Searching…";
    return isExport
      ? "Type a part of a name or path."
      : "Type a name or a path, or a question such as “where are errors handled?”";
  }

  return (
    <Dialog class="search" label="Search" onClose={close}>
      <label class="search-field">
        <Icon name="search" />
        <input
          role="combobox"
          aria-label={prompt}
          aria-expanded={found.length > 0}
          aria-controls="found"
          aria-activedescendant={`found-${index}`}
          placeholder={isExport ? "Search by name" : prompt}
          spellcheck={false}
          value={typed}
          onInput={(event) => (setTyped(event.currentTarget.value), setIndex(0), setWantsFirst(false))}
          onKeyDown={onKeyDown}
        />
        <kbd>Esc</kbd>
      </label>
      <ul id="found" role="listbox" aria-label="Results">
        {found.map(([id, kind], place) => (
          <li
            id={`found-${place}`}
            class={`row kind-${kind}`}
            role="option"
            aria-selected={place === index}
            onPointerMove={() => setIndex(place)}
            onClick={() => pick([id, kind])}
          >
            <Icon name={kind} />
            <span class="row-name">{nameOf(id)}</span>
            <Path path={pathOf(id)} />
            <span class="row-end">{kind}</span>
          </li>
        ))}
      </ul>
      {!found.length && (
        <p class="hint" role="status">
          {status()}
        </p>
      )}
    </Dialog>
  );
}
