import { useEffect } from "preact/hooks";
import { board, followBoard, pulse } from "./data/live";
import { openSearch, searching } from "./data/moves";
import { isDark, theme } from "./data/preferences";
import { isExport } from "./data/recorded";
import { addressOf, view } from "./data/view";
import { MapView } from "./map/MapView";
import { Icon } from "./ui/Icon";
import { Search } from "./ui/Search";
import { Failed, Loading } from "./ui/States";
import { classes, number } from "./ui/words";
import { Cypher } from "./views/Cypher";
import { Findings } from "./views/Findings";
import { Flow } from "./views/Flow";
import { History } from "./views/History";

const TABS = [
  { id: "findings", label: "Findings", View: Findings },
  { id: "history", label: "History", View: History },
  ...(isExport
    ? []
    : [
        { id: "flow", label: "Flow", View: Flow },
        { id: "cypher", label: "Cypher", View: Cypher },
      ]),
];

export function App() {
  const { data, failure } = pulse.value;
  const tab = TABS.find(({ id }) => id === view.value.tab);
  // The architecture asks for the findings once it is drawn, so that they do not delay it.
  useEffect(() => void (data && tab && followBoard()), [data, tab]);
  useEffect(() => void (data && (document.title = `${data.name} · graphkeep`)), [data?.name]);

  function content() {
    if (!data) return failure ? <Failed failure={failure} /> : <Loading what="Loading" />;
    return tab ? <tab.View /> : <MapView />;
  }

  return (
    <>
      <Header current={tab?.id ?? ""} />
      {data && failure && (
        <p class="banner" role="alert">
          {failure.message}
        </p>
      )}
      <main>{content()}</main>
      {searching.value && <Search {...searching.value} />}
    </>
  );
}

function Header({ current }: { current: string }) {
  const { data, failure } = pulse.value;
  const findings = board.value.data?.findings.length;
  const state = isExport ? "Snapshot" : failure?.kind === "building" ? "Building" : failure ? "Paused" : "Live";
  return (
    <header class="top">
      <a class="brand" href="#">
        <Icon name="logo" />
        <h1>{data?.name ?? "graphkeep"}</h1>
      </a>
      <nav class="tabs" aria-label="Views">
        {[{ id: "", label: "Architecture" }, ...TABS].map(({ id, label }) => (
          <a href={addressOf({ tab: id })} aria-current={id === current ? "page" : undefined}>
            {label}
            {id === "findings" && Boolean(findings) && <span class="count">{number(findings ?? 0)}</span>}
          </a>
        ))}
      </nav>
      <button class="search-button" aria-label="Search" onClick={openSearch}>
        <Icon name="search" />
        <span>{isExport ? "Search" : "Search or ask"}</span>
        <kbd>/</kbd>
      </button>
      <span class={classes("state", state === "Live" && "live")} role="status">
        {state}
      </span>
      <button
        class="plain"
        aria-label={`Use the ${isDark() ? "light" : "dark"} theme`}
        title="Light or dark"
        onClick={() => (theme.value = isDark() ? "light" : "dark")}
      >
        <Icon name={isDark() ? "sun" : "moon"} />
      </button>
    </header>
  );
}
