/** The team's workflow, and where the run stands. Nothing here can move it. */

import { useState } from "preact/hooks";
import { pulse, useAnswer } from "../data/live";
import type { FlowGraph, FlowRun } from "../data/types";
import { inColumn } from "../diagram/column";
import { Diagram } from "../diagram/Diagram";
import { List } from "../ui/controls";
import { Head } from "../ui/Head";
import { Failed, Loading, Notice } from "../ui/States";
import { KINDS, flowDrawing } from "./flow-drawing";

const WAITING: Record<string, string> = { user: "you", agent: "the agent" };
const TEXTS: Record<string, string> = { human: "You are asked", review: "Looks for", debt: "Fails on" };
const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });

export function Flow() {
  const { data, failure } = useAnswer("flow", {}, pulse.value.data?.flow);
  const [selected, select] = useState("");
  if (!data) return failure ? <Failed failure={failure} /> : <Loading what="Reading the flow" />;
  const { flow, run } = data;
  if (!flow) {
    return (
      <Notice icon="parallel" title="No flow yet">
        <code>graphkeep flow init</code> writes a workflow that hooks enforce. It is drawn here with its current step.
      </Notice>
    );
  }
  const node = flow.nodes.find(({ name }) => name === selected);
  return (
    <div class="two-panes">
      <Diagram
        key={JSON.stringify(flow)}
        label="The flow"
        {...flowDrawing(flow, run)}
        keys={KEYS}
        arrange={inColumn}
        selected={selected}
        onSelect={select}
      />
      <aside class="panel" aria-label="Details">
        {node ? <Step flow={flow} node={node} onClose={() => select("")} /> : <Run flow={flow} run={run} />}
      </aside>
    </div>
  );
}

const KEYS = { plain: "passed", setback: "failed or rejected", uses: "leads to", used: "comes from" };

function Fact({ title, text, isCode }: { title: string; text?: string; isCode?: boolean }) {
  if (!text) return null;
  return (
    <section class="list" aria-label={title}>
      <h3>{title}</h3>
      <p class={isCode ? "fact output" : "fact"}>{text}</p>
    </section>
  );
}

function Run({ flow, run }: { flow: FlowGraph; run: FlowRun | null }) {
  if (!run)
    return (
      <Head
        kind="parallel"
        title="No run yet"
        note="One begins with the agent's next change, or with graphkeep flow start."
      />
    );
  const node = flow.nodes.find(({ name }) => name === run.step);
  const waits = run.waiting_for ?? "";
  return (
    <>
      <Head
        kind={node?.kind ?? "end"}
        title={node ? `Now at ${node.name}` : `The last run is ${run.status}`}
        note={node ? `Waiting for ${WAITING[waits] ?? waits}` : run.why}
      />
      <Fact title="Task" text={run.task} />
      <Fact title={TEXTS[node?.kind ?? ""] ?? "To do"} text={node?.text} />
      <Fact title="Runs" text={node?.command} isCode />
      {node?.kind === "human" && (
        <p class="lead">
          Answer in a terminal, with <code>graphkeep flow approve</code> or <code>reject</code>.
        </p>
      )}
      <Fact title="How it got here" text={node && run.why} />
      <Fact title="Open items" text={run.items.map(({ level, text }) => `${level}: ${text}`).join("\n")} />
      <Fact title="Output" text={node && run.detail} isCode />
      <List
        title="Log"
        items={run.log.toReversed()}
        first={10}
        row={({ time, who, source, outcome, target, note }) => (
          <span class="row" title={note}>
            <span class="row-name">{source || target}</span>
            <span class="row-path plain-text">{source ? `${outcome} → ${target}` : outcome}</span>
            <span class="row-end">
              {who} · {clock.format(time * 1000)}
            </span>
          </span>
        )}
      />
    </>
  );
}

function Step({ flow, node, onClose }: { flow: FlowGraph; node: FlowGraph["nodes"][number]; onClose: () => void }) {
  return (
    <>
      <Head kind={node.kind} title={node.name} note={KINDS[node.kind]} onClose={onClose} />
      <Fact title={TEXTS[node.kind] ?? "To do"} text={node.text} />
      <Fact title="Runs" text={node.command} isCode />
      <Fact title="Skipped if" text={node.skip_if} />
      <Fact title="Opens" text={node.opens.join(", ")} />
      <List
        title="Leads to"
        items={flow.edges.filter(({ from }) => from === node.name)}
        row={({ to, label }) => (
          <span class="row" title={label}>
            <span class="row-name">{to}</span>
            <span class="row-path plain-text">{label || "passed"}</span>
          </span>
        )}
      />
    </>
  );
}
