/** About a symbol, a part of a document, or a file. */

import { useState } from "preact/hooks";
import { nameOf } from "../data/ids";
import { useAnswer } from "../data/live";
import { choosePathFrom, reveal, showImpact } from "../data/moves";
import { isExport } from "../data/recorded";
import type { Details, Uses } from "../data/types";
import { go, view } from "../data/view";
import { Code } from "../ui/Code";
import { CodeRow, ConfidenceTag, List } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { EditorLink } from "../ui/EditorLink";
import { Icon } from "../ui/Icon";
import { Failed, Loading } from "../ui/States";
import { counted } from "../ui/words";
import { Head } from "../ui/Head";
import { FindingsIn, Routes } from "./lists";
import { Remarks } from "./Remarks";

const FIRST_LINES = 16;
// No edge leads to these, so there is no trail to light up.
const UNLINKED = new Set(["document", "key", "section", "table", "column", "schema", "rule", "target"]);

/** The line of a callee's row is the caller's own, so it is not shown beside the callee's file. */
function UsesList({ title, uses, withLines }: { title: string; uses: Uses; withLines?: boolean }) {
  return (
    <List
      title={title}
      items={uses.rows}
      total={uses.total}
      first={5}
      row={({ id, line, confidence, sites }) => (
        <CodeRow id={id} line={withLines ? line : undefined}>
          {sites > 1 && <span class="count">×{sites}</span>}
          <ConfidenceTag confidence={confidence} />
        </CodeRow>
      )}
    />
  );
}

function Members({ of: { id: owner, members } }: { of: Details }) {
  const row = ({ id, kind, line }: Details["members"]["rows"][number]) => (
    <button class={`row kind-${kind}`} title={id} onClick={() => reveal(id)}>
      <Icon name={kind} />
      <span class="row-name">{id.slice(owner.length).replace(/^(::|\.)/, "")}</span>
      <span class="row-end">line {line}</span>
    </button>
  );
  const title = members.rows[0]?.kind === "field" ? "Fields" : "Parts";
  return <List title={title} items={members.rows} total={members.total} row={row} />;
}

function Spelled({ lines }: { lines: Details["spelled"] }) {
  const row = ({ id, line, text, usage }: Details["spelled"]["rows"][number]) => (
    <>
      <CodeRow id={id} line={line}>
        <span class="tag">{usage}</span>
      </CodeRow>
      <code class="row-quote">{text}</code>
    </>
  );
  return <List title="Lines that spell it" items={lines.rows} total={lines.total} first={5} row={row} />;
}

export function CodePanel({ id }: { id: string }) {
  const { data, failure } = useAnswer("details", { id });
  const [isWide, setWide] = useState(false);
  if (failure) return <Failed failure={failure} />;
  if (!data) return <Loading what="Loading" />;
  const { label: kind, path, line, callers, possible, references, writes, spelled } = data;
  const [isFile, isField] = [data.kind === "file", kind === "field"];
  const isUnused = ![callers, possible, references, writes, spelled].some((uses) => uses.total);
  const span = { path, first: data.first_line, last: isFile ? Infinity : data.end_line };
  return (
    <>
      <Head
        kind={kind}
        title={nameOf(id)}
        note={isFile ? `${kind} · ${path}` : `${kind} · ${path}:${line}`}
        onClose={id === view.value.in ? undefined : () => go({ at: "" })}
      >
        {!isExport && (
          <>
            {!UNLINKED.has(kind) && (
              <>
                <button class="button" onClick={() => showImpact(id)}>
                  Impact
                </button>
                <button class="button" onClick={() => choosePathFrom(id)}>
                  Path to…
                </button>
              </>
            )}
            <EditorLink path={path} line={line} />
          </>
        )}
      </Head>
      <Code {...span} short={FIRST_LINES} onEnlarge={() => setWide(true)} />
      {isWide && (
        <Dialog class="wide" label="Source" onClose={() => setWide(false)}>
          <Head kind={kind} title={nameOf(id)} note={path} onClose={() => setWide(false)} />
          <Code {...span} />
        </Dialog>
      )}
      <Remarks id={id} />
      <Routes routes={data.routes} />
      <FindingsIn id={id} />
      <Members of={data} />
      <UsesList title={kind === "template" ? "Rendered by" : "Callers"} uses={callers} withLines />
      <UsesList title="Writes" uses={writes} withLines />
      <UsesList title={isFile ? "Imported by" : isField ? "Reads" : "Other uses"} uses={references} withLines />
      <UsesList title={isField ? "Possible uses" : "Possible callers"} uses={possible} withLines />
      <Spelled lines={spelled} />
      {!isFile && isUnused && kind !== "section" && (
        <p class="lead">
          Nothing in the graph uses it. {isExport ? "Text that spells its name" : "A name that is put together"} is not
          seen here.
        </p>
      )}
      <UsesList title="Callees" uses={data.callees} />
      {data.unresolved > 0 && <p class="lead">{counted(data.unresolved, "call")} in it could not be resolved.</p>}
    </>
  );
}
