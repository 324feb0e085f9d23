/** What is on show. It lives in the address, so that a view can be kept and Back undoes a step. */

import { signal } from "@preact/signals";

const KEYS = [
  "tab",
  "in", // the scope of the picture
  "at", // what is selected
  "tests",
  "links",
  "parts",
  "mode",
  "impact",
  "from",
  "to",
  "rule",
  "session",
  "finding",
  "query",
  "as",
] as const;

export type View = Record<(typeof KEYS)[number], string>;

export const NO_TRAIL = { impact: "", from: "", to: "" };

function read(): View {
  const given = new URLSearchParams(location.hash.slice(1));
  return Object.fromEntries(KEYS.map((key) => [key, given.get(key) ?? ""])) as View;
}

export const view = signal(read());
addEventListener("hashchange", () => (view.value = read()));

export function addressOf(change: Partial<View>): string {
  const set = Object.entries({ ...view.value, ...change }).filter(([, value]) => value);
  return `#${String(new URLSearchParams(set)).replaceAll("%2F", "/").replaceAll("%3A", ":")}`;
}

export function go(change: Partial<View>): void {
  if (addressOf(change) === addressOf({})) return;
  location.hash = addressOf(change);
  view.value = read();
}
