/** A flow's nodes and edges as a drawing. */

import type { FlowGraph, FlowRun } from "../data/types";
import { keyOf, type Arrow, type Node } from "../diagram/model";

const END = "end";

export const KINDS: Record<string, string> = {
  step: "the agent",
  command: "a command",
  debt: "the debt check",
  review: "a review",
  human: "only you",
  parallel: "side by side",
};

export function flowDrawing(flow: FlowGraph, run: FlowRun | null): { nodes: Node[]; arrows: Arrow[] } {
  const nodes = flow.nodes
    .toSorted((a, b) => Number(b.name === flow.start) - Number(a.name === flow.start))
    .map(({ name, kind, skip_if }): Node => {
      const isNow = name === run?.step;
      const isPassed = !isNow && run?.passed.includes(name);
      const note = [KINDS[kind], skip_if && "optional"].filter(Boolean).join(" · ");
      return { id: name, name, note, kind: isPassed ? "check" : kind, isCurrent: isNow };
    });
  const arrows = new Map<string, Arrow>();
  function add(source: string, target: string, on: string[]) {
    const key = keyOf({ source, target });
    const mark = on.includes("passed") ? undefined : "setback";
    if (source === target || (mark && arrows.has(key))) return;
    arrows.set(key, { source, target, weight: mark ? 1 : 10, mark, isKept: source === run?.step });
  }
  for (const { name, branches } of flow.nodes) {
    for (const branch of branches) add(name, branch, ["passed"]);
    for (const edge of flow.edges.filter(({ from }) => from === name)) {
      for (const source of branches.length ? branches : [name]) add(source, edge.to, edge.on);
    }
  }
  return {
    nodes: [...nodes, { id: END, name: END, note: "the run is done", kind: END }],
    arrows: [...arrows.values()],
  };
}
