/** The lists that several panels have. */

import { lineage } from "../data/ids";
import { board } from "../data/live";
import { reveal } from "../data/moves";
import type { Finding, Route } from "../data/types";
import { addressOf } from "../data/view";
import { List } from "../ui/controls";
import { keyOfFinding, placeOf, titleOf } from "../data/findings";

export function FindingsIn({ id }: { id: string }) {
  const found = board.value.data?.findings.filter((finding) => lineage(placeOf(finding)).includes(id)) ?? [];
  const row = (finding: Finding) => (
    <a
      class="row"
      title={finding.message}
      href={addressOf({ tab: "findings", finding: keyOfFinding(finding), rule: "", session: "" })}
    >
      <span class={`dot ${finding.severity}`} />
      <span class="row-name">{titleOf(finding)}</span>
      <span class="row-end">{finding.rule}</span>
    </a>
  );
  return <List title="Findings" items={found} first={4} row={row} />;
}

export function Routes({ routes }: { routes: Route[] }) {
  const row = (route: Route) => (
    <button class="row" title={route.handler} onClick={() => reveal(route.handler)}>
      <span class="tag">{route.method}</span>
      <span class="row-name">{route.path}</span>
    </button>
  );
  return <List title="Routes" items={routes} row={row} />;
}
