/** What stands in for content that is missing, on its way, or cannot be had. */

import type { ComponentChildren } from "preact";
import type { Failure } from "../data/types";
import { Icon } from "./Icon";

export function Notice({ icon, title, children }: { icon: string; title: string; children?: ComponentChildren }) {
  return (
    <div class="notice">
      <Icon name={icon} />
      <h2>{title}</h2>
      {children && <p>{children}</p>}
    </div>
  );
}

export function Loading({ what, children }: { what: string; children?: ComponentChildren }) {
  return (
    <div class="notice loading" role="status">
      <span class="spinner" />
      <h2>{what}…</h2>
      {children && <p>{children}</p>}
    </div>
  );
}

const TITLES = { missing: "Not in the graph", unreachable: "Not connected", failed: "That did not work" };

export function Failed({ failure, children }: { failure: Failure; children?: ComponentChildren }) {
  if (failure.kind === "building") {
    return <Loading what="Building the graph">This happens once. The page goes on by itself.</Loading>;
  }
  return (
    <div class="notice" role="alert">
      <Icon name="alert" />
      <h2>{TITLES[failure.kind] ?? TITLES.failed}</h2>
      <p class="message">{failure.message}</p>
      {children}
    </div>
  );
}
