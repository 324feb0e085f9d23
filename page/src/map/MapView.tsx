/** The architecture: one picture, and a panel about what is selected in it. */

import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { isFolder } from "../data/ids";
import { followBoard, useAnswer, type Asking } from "../data/live";
import { openScope } from "../data/moves";
import type { Answer, Picture, Trail } from "../data/types";
import { NO_TRAIL, addressOf, go, view } from "../data/view";
import { Diagram } from "../diagram/Diagram";
import { Space } from "../diagram/Space";
import { CodePanel } from "./CodePanel";
import { FolderPanel } from "./FolderPanel";
import { TrailPanel } from "./TrailPanel";
import { Segments, Toggle } from "../ui/controls";
import { Failed, Loading, Notice } from "../ui/States";
import { counted } from "../ui/words";
import { Crumbs, scopesAbove } from "./Crumbs";
import { MAX_PARTS, useDrawing } from "./drawing";

const KEYS = {
  plain: "depends on",
  uses: "uses",
  used: "used by",
  both: "both ways",
  lit: "reaches",
  maybe: "may reach: only a name matches",
  cycle: "import cycle",
  violation: "layer violation",
};

/** Escape undoes one thing at a time: the selection, the trail, and then a level. */
function stepOut(event: KeyboardEvent) {
  const { at, in: scope, impact, from } = view.value;
  if (event.key !== "Escape") return;
  if (at && at !== scope) go({ at: "" });
  else if (impact || from) go(NO_TRAIL);
  else openScope(scopesAbove(scope).at(-2) ?? "");
}

export function MapView() {
  const { in: scope, at, tests, parts, impact, from, to } = view.value;
  const picture = useAnswer("picture", { scope, tests });
  const trail = useAnswer(impact ? "impact" : "path", impact ? { id: impact } : from && to ? { id: from, to } : null);
  const subject = at || scope;

  useEffect(() => void (picture.isBusy || followBoard()), [picture.isBusy]);
  useEffect(() => {
    addEventListener("keydown", stepOut);
    return () => removeEventListener("keydown", stepOut);
  }, []);

  function panel() {
    if ((impact || from) && subject === scope) return <TrailPanel trail={trail} />;
    if (!isFolder(subject)) return <CodePanel key={subject} id={subject} />;
    return picture.data && <FolderPanel key={subject} picture={picture.data} id={subject} />;
  }

  return (
    <div class="two-panes">
      <section class="stage" aria-label="Architecture">
        <div class="toolbar">
          <Crumbs scope={scope} />
          <Toggle setting="tests">Tests</Toggle>
          <Toggle setting="links">All links</Toggle>
          <Segments
            setting="mode"
            choices={[
              ["", "2D"],
              ["3d", "3D"],
            ]}
          />
        </div>
        <Stage key={`${tests} ${parts} ${scope}`} picture={picture} trail={trail.data} />
      </section>
      <aside class="panel" aria-label="Details">
        {panel()}
      </aside>
    </div>
  );
}

function lagOf({ stale = [] }: Answer<"picture">, failure?: Error) {
  if (failure) return { what: "Out of date", why: failure.message };
  return stale.length
    ? { what: `Catching up with ${counted(stale.length, "changed file")}`, why: stale.join("\n") }
    : undefined;
}

function Stage({ picture: { data, failure }, trail }: { picture: Asking<Answer<"picture">>; trail?: Trail }) {
  const last = useRef(data);
  // A half-saved config or a stopped server must not take the picture away.
  const shown = (last.current = data ?? (failure?.kind === "missing" ? undefined : last.current));
  if (shown?.parts.length) return <Drawn picture={shown} trail={trail} lag={lagOf(shown, failure)} />;
  if (shown)
    return (
      <Notice icon="file" title="Nothing is declared here">
        The panel shows what there is to know about it.
      </Notice>
    );
  if (!failure) return <Loading what="Drawing" />;
  return (
    <Failed failure={failure}>
      {view.value.in && (
        <a class="button" href={addressOf({ in: "", at: "", ...NO_TRAIL })}>
          Go to the top
        </a>
      )}
    </Failed>
  );
}

function Drawn({ picture, trail, lag }: { picture: Picture; trail?: Trail; lag?: { what: string; why: string } }) {
  const { at, mode, links, parts } = view.value;
  const { nodes, arrows } = useDrawing(picture, trail);
  const holder = useRef<HTMLDivElement>(null);
  const Kind = mode === "3d" ? Space : Diagram;
  const drawing = { nodes, arrows, selected: at, everyArrow: Boolean(links), keys: KEYS };

  // The part that had the focus went with the last picture.
  useLayoutEffect(() => {
    if (document.activeElement === document.body) holder.current?.querySelector<HTMLElement>(".frame")?.focus();
  }, []);

  return (
    <div class="drawn" ref={holder}>
      <div class="chips">
        {picture.parts.length > (parts ? MAX_PARTS : nodes.length) && (
          <button class="chip" onClick={() => go({ parts: parts ? "" : "all" })}>
            {parts ? `All ${nodes.length} parts` : `The main ${nodes.length} of ${picture.parts.length} parts`}
            <b>{parts ? "Show the main ones" : "Show all"}</b>
          </button>
        )}
        {lag && (
          <span class="chip" role="status" title={lag.why}>
            {lag.what}
          </span>
        )}
      </div>
      <Kind {...drawing} label="Parts and their dependencies" onSelect={(id) => go({ at: id })} onOpen={openScope} />
    </div>
  );
}
