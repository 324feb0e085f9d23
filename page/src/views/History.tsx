import { board } from "../data/live";
import type { Change } from "../data/types";
import { Failed, Loading, Notice } from "../ui/States";
import { Chart, signed } from "./Chart";

const moment = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function Both({ added, removed }: Change) {
  return (
    <td class="figures">
      {added > 0 && <span class="added">{signed(added)}</span>}
      {removed > 0 && <span class="removed">{signed(-removed)}</span>}
      {!added && !removed && <span class="hint">–</span>}
    </td>
  );
}

export function History() {
  const { data, failure } = board.value;
  if (!data) return failure ? <Failed failure={failure} /> : <Loading what="Reading the history" />;
  const { sessions } = data;
  if (!sessions.length) {
    return (
      <Notice icon="chart" title="No agent sessions yet">
        Once <code>graphkeep init</code> has wired an agent, each session that changes code is charted here.
      </Notice>
    );
  }
  const rows = sessions.map(({ started, agent, files, findings, dependencies }, index) => (
    <tr>
      <td>{index + 1}</td>
      <td>{moment.format(new Date(started))}</td>
      <td>{agent}</td>
      <td class="figures">{files.added + files.changed + files.removed}</td>
      <Both {...findings} />
      <Both {...dependencies} />
    </tr>
  ));
  return (
    <div class="scrolling">
      <div class="history">
        <h2>What each agent session changed</h2>
        <div class="charts">
          <Chart title="Findings" changes={sessions.map((session) => session.findings)} />
          <Chart title="Dependencies" changes={sessions.map((session) => session.dependencies)} />
        </div>
        <table>
          <thead>
            <tr>
              {["Session", "Started", "Agent"].map((name) => (
                <th>{name}</th>
              ))}
              {["Files", "Findings", "Dependencies"].map((name) => (
                <th class="figures">{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>{rows.reverse()}</tbody>
        </table>
      </div>
    </div>
  );
}
