import { useMemo, useState } from "preact/hooks";
import { useAnswer } from "../data/live";
import type { Source } from "../data/types";
import { useLazy } from "../lazy/load";
import type { Token } from "../lazy/syntax";
import { classes, counted } from "./words";

const MORE_LINES = 1000;
// Highlighting starts at the top of the file, unless that would take long.
const MAX_LEAD_LINES = 1500;

interface Props {
  path: string;
  first: number;
  last: number;
  /** How many lines it starts with. */
  short?: number;
  isMarked?: (text: string, line: number) => boolean;
  onEnlarge?: () => void;
}

export function Code(props: Props) {
  const { data, failure } = useAnswer("source", { path: props.path });
  if (failure) return <p class="hint code-absent">{failure.message}</p>;
  return data ? (
    <Lines {...props} source={data} />
  ) : (
    <div class="code waiting" role="status" aria-label="Loading the source" />
  );
}

function Lines({ source, first, last, short = MORE_LINES, isMarked, onEnlarge }: Props & { source: Source }) {
  const { part: highlight } = useLazy("syntax");
  const [shown, setShown] = useState(short);
  const texts = useMemo(() => source.text.replaceAll("\r", "").trimEnd().split("\n"), [source]);
  const total = Math.min(last, texts.length) - first + 1;
  const end = first - 1 + Math.min(total, shown);
  const lines = useMemo(() => {
    const start = first > MAX_LEAD_LINES ? first - 1 : 0;
    const wanted = texts.slice(start, end);
    const tokens = highlight?.(wanted.join("\n"), source.highlighting) ?? wanted.map((text): Token[] => [[text, ""]]);
    return tokens.slice(first - 1 - start);
  }, [texts, first, end, highlight]);
  const indents = texts.slice(first - 1, end).map((text) => text.search(/\S/));
  const indent = Math.min(...indents.filter((found) => found >= 0));
  return (
    <div class="code">
      <pre tabIndex={0} aria-label="Source">
        {lines.map((tokens, index) => (
          <span
            class={classes("code-line", isMarked?.(texts[first - 1 + index] ?? "", first + index) && "marked")}
            data-line={first + index}
          >
            <span>
              {unindented(tokens, indent).map(([text, kind]) => (kind ? <span class={kind}>{text}</span> : text))}
            </span>
          </span>
        ))}
      </pre>
      <div class="code-bar">
        {total > shown && (
          <button class="link" onClick={() => setShown(shown + MORE_LINES)}>
            Show {counted(Math.min(total - shown, MORE_LINES), "more line")}
          </button>
        )}
        {onEnlarge && (
          <button class="link enlarge" onClick={onEnlarge}>
            Enlarge
          </button>
        )}
      </div>
    </div>
  );
}

function unindented(tokens: Token[], indent: number): Token[] {
  return tokens.map(([text, kind]) => {
    const rest = text.slice(indent);
    indent = Math.max(indent - text.length, 0);
    return [rest, kind];
  });
}
