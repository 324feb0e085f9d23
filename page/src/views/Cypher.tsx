import { useEffect, useState } from "preact/hooks";
import { isSymbol, nameOf, pathOf } from "../data/ids";
import { useAnswer } from "../data/live";
import { reveal } from "../data/moves";
import type { Rows } from "../data/types";
import { go, view } from "../data/view";
import { Diagram } from "../diagram/Diagram";
import { Segments } from "../ui/controls";
import { Failed, Loading, Notice } from "../ui/States";
import { counted } from "../ui/words";

const MAX_NODES = 150;
const KINDS: Record<string, string> = { Package: "folder", File: "file", Symbol: "function" };
const EXAMPLES = {
  "Most called":
    "MATCH (:Symbol)-[:CALLS]->(callee:Symbol)\nRETURN callee.id, count(*) AS calls\nORDER BY calls DESC LIMIT 25",
  "Package dependencies": "MATCH (user:Package)-[link:DEPENDS_ON]->(used:Package)\nRETURN user, link, used LIMIT 40",
  "Longest functions":
    "MATCH (s:Symbol) WHERE s.kind IN ['function', 'method']\nRETURN s.id, s.end_line - s.line + 1 AS lines\nORDER BY lines DESC LIMIT 25",
};

export function Cypher() {
  const { query, as } = view.value;
  const [draft, setDraft] = useState(query);
  const [runs, setRuns] = useState(0);
  const { data, failure, isBusy } = useAnswer("cypher", query ? { text: query } : null, runs);
  useEffect(() => setDraft(query), [query]);

  function run(text: string) {
    setDraft(text);
    if (text.trim() === query) setRuns(runs + 1);
    go({ query: text.trim() });
  }

  function result() {
    if (isBusy) return <Loading what="Running the query" />;
    if (failure) return <Failed failure={failure} />;
    if (!data)
      return (
        <Notice icon="search" title="Ask the graph anything">
          Queries only read. Start from an example, or write your own.
        </Notice>
      );
    if (!data.rows.length)
      return (
        <Notice icon="search" title="No rows">
          Nothing in the graph matches this query.
        </Notice>
      );
    return as ? <Drawn {...data} /> : <Table {...data} />;
  }

  return (
    <div class="cypher">
      <div class="console">
        <textarea
          aria-label="Cypher query"
          rows={4}
          spellcheck={false}
          placeholder="MATCH (f:File) RETURN f.language, count(*)"
          value={draft}
          onInput={(event) => setDraft(event.currentTarget.value)}
          onKeyDown={(event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && run(draft)}
        />
        <div class="actions">
          <button class="button primary" title="Ctrl+Enter" disabled={!draft.trim()} onClick={() => run(draft)}>
            Run
          </button>
          <div class="filters" role="group" aria-label="Examples">
            {Object.entries(EXAMPLES).map(([name, text]) => (
              <button class="chip" onClick={() => run(text)}>
                {name}
              </button>
            ))}
          </div>
          {data && (
            <span class="hint" role="status">
              {data.truncated && "The first "}
              {counted(data.rows.length, "row")}
            </span>
          )}
          <Segments
            setting="as"
            choices={[
              ["", "Table"],
              ["graph", "Graph"],
            ]}
          />
        </div>
      </div>
      {result()}
    </div>
  );
}

function cell(value: unknown): string {
  if (Array.isArray(value)) return value.map(cell).join(", ");
  if (value === null || typeof value !== "object") return String(value);
  const { id, label, nodes } = value as Record<string, unknown>;
  if (Array.isArray(nodes) && !label) return nodes.map(cell).join(" – ");
  return typeof label === "string" ? String(id ?? label) : JSON.stringify(value);
}

function Table({ columns, rows }: Rows) {
  const align = (index: number) => (typeof rows[0]?.[index] === "number" ? "figures" : undefined);
  return (
    <div class="scrolling" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map((name, index) => (
              <th class={align(index)}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr>
              {row.map((value, index) => (
                <td class={align(index)}>
                  {isSymbol(cell(value)) && !Array.isArray(value) ? (
                    <button class="link" onClick={() => reveal(cell(value))}>
                      {cell(value)}
                    </button>
                  ) : (
                    cell(value)
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Drawn({ nodes, arrows, columns, from_columns }: Rows) {
  const [selected, select] = useState("");
  if (!nodes.length) {
    return (
      <Notice icon="logo" title="This result has no graph">
        Return nodes and relationships, or two columns of ids.
      </Notice>
    );
  }
  if (nodes.length > MAX_NODES) {
    return (
      <Notice icon="logo" title={`${counted(nodes.length, "node")} are too many to draw`}>
        Add a LIMIT, or see the table.
      </Notice>
    );
  }
  const labels = new Map(nodes);
  return (
    <div class="drawn">
      <div class="chips">
        {from_columns && (
          <span class="chip">
            Arrows lead from {columns[0]} to {columns[1]}
          </span>
        )}
      </div>
      <Diagram
        label="The result"
        nodes={nodes.map(([id, label]) => ({
          id,
          name: isSymbol(id) ? nameOf(id) : id === "." ? "(root)" : id,
          note: isSymbol(id) ? nameOf(pathOf(id)) : label,
          kind: isSymbol(id) ? "function" : (KINDS[label] ?? "value"),
          opens: isSymbol(id) || label in KINDS,
        }))}
        arrows={arrows
          .filter(([source, target]) => source !== target)
          .map(([source, target]) => ({ source, target, weight: 1 }))}
        everyArrow
        selected={selected}
        onSelect={select}
        onOpen={(id) => reveal(labels.get(id) === "Package" ? `${id}/`.replace(/^\.\/$/, "") : id)}
      />
    </div>
  );
}
