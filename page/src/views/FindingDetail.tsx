import { commonScope, isSymbol, nameOf } from "../data/ids";
import { useAnswer } from "../data/live";
import { reveal } from "../data/moves";
import type { Finding } from "../data/types";
import { NO_TRAIL, go } from "../data/view";
import { Code } from "../ui/Code";
import { CodeRow, List } from "../ui/controls";
import { EditorLink } from "../ui/EditorLink";
import { keyOfFinding, placeOf, titleOf } from "../data/findings";

const CONTEXT_LINES = 5;
const MAX_SIDES = 4;

export function FindingDetail({ finding }: { finding: Finding }) {
  const { rule, severity, path, line, subject, related, hops } = finding;
  const members = [subject, ...related].filter(isSymbol).slice(0, MAX_SIDES);
  const imports = hops.flat();
  const ends = imports.flat().filter((id) => !id.startsWith("ext:"));
  const show = () =>
    ends.length > 1
      ? go({ tab: "", at: "", ...NO_TRAIL, in: commonScope(ends), finding: keyOfFinding(finding) })
      : reveal(placeOf(finding));
  return (
    <article class="finding">
      <p class="tags">
        <span class={`tag ${severity}`}>{severity}</span>
        <span class="tag">{rule}</span>
        {finding.in_session && <span class="tag new">added in this session</span>}
      </p>
      <h2>{titleOf(finding)}</h2>
      <p>{finding.message}</p>
      {finding.advice && <p class="advice">{finding.advice}</p>}
      <div class="actions">
        <button class="button" onClick={show}>
          Show in the architecture
        </button>
        <EditorLink path={path} line={line} />
      </div>
      {members.length ? (
        <div class="sides">
          {members.map((id, index) => (
            <Side key={id} id={id} other={rule === "duplicate-code" ? members[index ? 0 : 1] : undefined} />
          ))}
        </div>
      ) : (
        <div class="side">
          <CodeRow id={path} line={line} />
          <Code
            path={path}
            first={Math.max(line - CONTEXT_LINES, 1)}
            last={line + 2 * CONTEXT_LINES}
            isMarked={(_, at) => hops.length > 0 && at === line}
          />
        </div>
      )}
      {rule === "duplicate-code" && <p class="hint">Tinted lines are not in the other copy.</p>}
      <List
        title="Imports"
        items={imports}
        first={12}
        row={([importer, imported]) => (
          <button class="row" onClick={() => reveal(importer)}>
            <span class="row-name">{importer}</span>
            <span class="row-path plain-text">→ {imported}</span>
          </button>
        )}
      />
    </article>
  );
}

function useLinesOf(id: string | undefined): Set<string> | undefined {
  const { data: symbol } = useAnswer("details", id ? { id } : null);
  const { data: source } = useAnswer("source", symbol ? { path: symbol.path } : null);
  const lines = symbol && source?.text.split("\n").slice(symbol.first_line - 1, symbol.end_line);
  return lines && new Set(["", ...lines.map((text) => text.trim())]);
}

function Side({ id, other }: { id: string; other?: string }) {
  const { data, failure } = useAnswer("details", { id });
  const shared = useLinesOf(other);
  return (
    <section class="side" aria-label={nameOf(id)}>
      <CodeRow id={id} line={data?.line} />
      {failure && <p class="hint code-absent">{failure.message}</p>}
      {data && (
        <Code
          path={data.path}
          first={data.first_line}
          last={data.end_line}
          short={60}
          isMarked={(text) => shared?.has(text.trim()) === false}
        />
      )}
    </section>
  );
}
