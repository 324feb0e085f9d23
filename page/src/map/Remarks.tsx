/** What people and a model have written about a symbol, a file or a folder. */

import { pulse, useAnswer } from "../data/live";
import { reveal } from "../data/moves";
import type { Note, Subsystem, Summary } from "../data/types";
import { CodeRow, List } from "../ui/controls";
import { counted } from "../ui/words";

const SUBSYSTEM = "subsystem:";

export function Remarks({ id }: { id: string }) {
  const { data } = useAnswer("annotations", pulse.value.data?.has_annotations ? { id } : null);
  if (!data) return null;
  return (
    <>
      <List title="Notes" items={data.notes} first={4} row={(note) => <NoteRow note={note} here={id || "./"} />} />
      {data.summary && (
        <section class="list" aria-label="Summary">
          <h3>
            Summary <Origin summary={data.summary} />
          </h3>
          <SummaryBody summary={data.summary} />
        </section>
      )}
      <List title="Subsystems" items={data.subsystems} first={5} row={(one) => <SubsystemRow subsystem={one} />} />
    </>
  );
}

function NoteRow({ note, here }: { note: Note; here: string }) {
  const name = note.target.split("::").at(-1);
  const place = note.orphaned ? `was on ${note.target} · ` : note.target === here ? "" : `on ${name} · `;
  return (
    <div class="note">
      <p class="fact">{note.text}</p>
      <p class="hint">
        {note.orphaned && <span class="tag guess">orphaned</span>} {place}
        {note.written}
      </p>
    </div>
  );
}

function Origin({ summary }: { summary: Summary }) {
  return summary.stale ? (
    <span class="tag guess" title="The code has changed since. graphkeep build --deep writes it again.">
      stale
    </span>
  ) : (
    <span class="tag" title={`Written by ${summary.model}`}>
      model-written
    </span>
  );
}

function SummaryBody({ summary }: { summary: Summary }) {
  return (
    <>
      <p class="fact">{summary.text}</p>
      {summary.lines.map(({ path, line, code }) => (
        <button class="row key-line" title={`${path}:${line}`} onClick={() => reveal(path)}>
          <code class="row-name">{code}</code>
          <span class="row-end">{line}</span>
        </button>
      ))}
      {summary.links.map((link) =>
        link.startsWith(SUBSYSTEM) ? (
          <p class="hint">See also {link.slice(SUBSYSTEM.length)}</p>
        ) : (
          <CodeRow id={link} />
        ),
      )}
    </>
  );
}

function SubsystemRow({ subsystem: { id, files, summary, notes } }: { subsystem: Subsystem }) {
  return (
    <details class="subsystem">
      <summary>
        <b>{id.slice(SUBSYSTEM.length)}</b> <span class="hint">{counted(files.length, "file")}</span>{" "}
        {notes.length > 0 && <span class="hint">· {counted(notes.length, "note")}</span>}{" "}
        {summary && <Origin summary={summary} />}
        <span class="gist">{summary?.text}</span>
      </summary>
      {notes.map((note) => (
        <NoteRow note={note} here={id} />
      ))}
      {summary && <SummaryBody summary={summary} />}
      <List title="Files" items={files} row={(path) => <CodeRow id={path} />} />
    </details>
  );
}
