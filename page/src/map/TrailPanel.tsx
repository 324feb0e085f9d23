/** The steps of the impact or the path that is lit. */

import { nameOf } from "../data/ids";
import type { Asking } from "../data/live";
import type { Trail } from "../data/types";
import { NO_TRAIL, go, view } from "../data/view";
import { isSure } from "./marks";
import { CodeRow, ConfidenceTag, List } from "../ui/controls";
import { Failed, Loading } from "../ui/States";
import { counted } from "../ui/words";
import { Head } from "../ui/Head";
import { Routes } from "./lists";

const row = ({ id, confidence }: { id: string; confidence?: Trail["steps"][number]["confidence"] }) => (
  <CodeRow id={id}>{confidence && <ConfidenceTag confidence={confidence} />}</CodeRow>
);

const close = () => go(NO_TRAIL);

export function TrailPanel({ trail: { data, failure } }: { trail: Asking<Trail> }) {
  if (failure) {
    return (
      <Failed failure={failure}>
        <button class="button" onClick={close}>
          Close
        </button>
      </Failed>
    );
  }
  if (!data) return <Loading what="Following the calls" />;
  return view.value.impact ? <Impact {...data} /> : <Way {...data} />;
}

function Impact({ steps, routes, complete }: Trail) {
  const code = steps.filter((step) => !step.is_test);
  const [sure, possible] = [code.filter(isSure), code.filter((step) => !isSure(step))];
  const tests = steps.filter((step) => step.is_test).sort((a, b) => Number(isSure(b)) - Number(isSure(a)));
  const note = `${complete ? "" : "At least "}${counted(sure.length, "dependent")}.${possible.length ? " A dashed part has only possible ones." : ""}`;
  return (
    <>
      <Head
        kind="impact"
        title={`Impact of ${nameOf(view.value.impact)}`}
        note={steps.length ? note : "Nothing in the graph depends on it."}
        onClose={close}
      />
      <List title="Direct" items={sure.filter((step) => step.distance === 1)} row={row} />
      <List title="Further away" items={sure.filter((step) => step.distance > 1)} first={4} row={row} />
      <List title="Possible" items={possible} first={4} row={row} />
      <Routes routes={routes} />
      <List title="Tests to run" items={tests} first={4} row={row} />
    </>
  );
}

function Way({ steps, complete, reversed }: Trail) {
  const [from, to] = [nameOf(view.value.from), nameOf(view.value.to)];
  const stops = [
    ...steps.slice(0, 1).map(({ id }) => ({ id })),
    ...steps.map((step) => ({ ...step, id: step.target })),
  ];
  const none = complete
    ? "No calls lead from one to the other."
    : "No short path. The search stopped before it had seen every caller.";
  const note = !steps.length
    ? none
    : `${counted(steps.length, "step")}${reversed ? `. ${from} does not reach ${to}, so this is the way back.` : ""}`;
  return (
    <>
      <Head kind="impact" title={reversed ? `${to} → ${from}` : `${from} → ${to}`} note={note} onClose={close} />
      <List title="Path" items={stops} first={Infinity} row={row} />
    </>
  );
}
