import { useEffect, useRef, useState } from "preact/hooks";
import { board } from "../data/live";
import type { Board } from "../data/types";
import { addressOf, go, view } from "../data/view";
import { Path, Toggle } from "../ui/controls";
import { Failed, Loading, Notice } from "../ui/States";
import { number } from "../ui/words";
import { keyOfFinding, titleOf } from "../data/findings";
import { FindingDetail } from "./FindingDetail";

const PAGE = 200;

export function Findings() {
  const { data, failure } = board.value;
  if (!data)
    return failure ? (
      <Failed failure={failure} />
    ) : (
      <Loading what="Looking for debt">The first look at a large project takes a while.</Loading>
    );
  if (!data.findings.length)
    return (
      <Notice icon="check" title="No findings">
        The rules found no dead code, copy, cycle or broken layer.
      </Notice>
    );
  return <Listed {...data} />;
}

function Listed({ findings, agent }: Board) {
  const { rule, session, finding: wanted } = view.value;
  const [limit, setLimit] = useState(PAGE);
  const list = useRef<HTMLUListElement>(null);
  const own = findings.filter((finding) => finding.in_session);
  const considered = session ? own : findings;
  const byRule = Map.groupBy(considered, (finding) => finding.rule);
  const shown = rule ? (byRule.get(rule) ?? []) : considered;
  const index = Math.max(
    shown.findIndex((finding) => keyOfFinding(finding) === wanted),
    0,
  );
  const selected = shown[index];
  const end = Math.max(limit, index + 1);

  useEffect(() => {
    const current = list.current?.querySelector<HTMLElement>("[aria-current]");
    if (list.current?.contains(document.activeElement)) current?.focus();
    current?.scrollIntoView({ block: "nearest" });
  }, [wanted]);

  function onKeyDown(event: KeyboardEvent) {
    const next = shown[index + ({ ArrowDown: 1, ArrowUp: -1 }[event.key] ?? NaN)];
    if (!next) return;
    event.preventDefault();
    go({ finding: keyOfFinding(next) });
  }

  const filter = (name: string, label: string, count: number) => (
    <button class="chip" aria-pressed={rule === name} onClick={() => go({ rule: name, finding: "" })}>
      {label} <span class="count">{number(count)}</span>
    </button>
  );

  return (
    <div class="findings">
      <div class="toolbar">
        <div class="filters" role="group" aria-label="Rule">
          {filter("", "All", considered.length)}
          {[...new Set(findings.map((finding) => finding.rule))].map((name) =>
            filter(name, name, byRule.get(name)?.length ?? 0),
          )}
        </div>
        <Toggle setting="session">
          Added in this agent session <span class="count">{own.length}</span>
        </Toggle>
      </div>
      {selected ? (
        <div class="findings-body">
          <ul class="finding-list" aria-label="Findings" ref={list} onKeyDown={onKeyDown}>
            {shown.slice(0, end).map((finding) => (
              <li>
                <a
                  href={addressOf({ finding: keyOfFinding(finding) })}
                  tabIndex={finding === selected ? 0 : -1}
                  aria-current={finding === selected || undefined}
                >
                  <span class="row">
                    <span class={`dot ${finding.severity}`} title={finding.severity} />
                    <span class="row-name">{titleOf(finding)}</span>
                    {finding.in_session && <span class="tag new">new</span>}
                    <span class="row-end">{finding.rule}</span>
                  </span>
                  <Path path={`${finding.path}:${finding.line}`} />
                </a>
              </li>
            ))}
            {shown.length > end && (
              <li>
                <button class="link" onClick={() => setLimit(end + PAGE)}>
                  Show more
                </button>
              </li>
            )}
          </ul>
          <FindingDetail key={keyOfFinding(selected)} finding={selected} />
        </div>
      ) : (
        <Notice icon="check" title={session && !agent ? "No agent session yet" : "No such findings"}>
          {!session
            ? "This rule finds nothing."
            : agent
              ? `The latest session of ${agent} has added none.`
              : "Sessions are recorded once graphkeep init has wired an agent."}
        </Notice>
      )}
    </div>
  );
}
