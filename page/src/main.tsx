import { render } from "preact";
import { App } from "./App";
import { followPulse } from "./data/live";
import { openSearch, searching } from "./data/moves";

addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement;
  if ((event.key === "/" && !isTyping) || (event.key === "k" && (event.ctrlKey || event.metaKey))) {
    event.preventDefault();
    if (!searching.value) openSearch();
  }
});

followPulse();
render(<App />, document.getElementById("page")!);
