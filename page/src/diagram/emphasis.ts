/** Which arrows are drawn and which nodes stand out, in two dimensions and in three alike. */

import { useRef, useState } from "preact/hooks";
import { keyOf, reversed, type Arrow, type Drawing, type Tone } from "./model";

export interface Shown {
  arrow: Arrow;
  tone: Tone;
  isDim: boolean;
  isPassing: boolean;
}

export function useEmphasis({ nodes, arrows, selected, everyArrow }: Drawing, resting: Set<string>) {
  const [pointed, point] = useState("");
  const first = useRef<Set<string> | null>(null);
  const known = (first.current ??= new Set(arrows.map(keyOf)));
  const hasTrail = nodes.some((node) => node.light);
  const focus = [pointed, selected].find((id) => nodes.some((node) => node.id === id));
  const touches = (arrow: Arrow) => arrow.source === focus || arrow.target === focus;
  const near = new Set([focus, ...arrows.filter(touches).flatMap((arrow) => [arrow.source, arrow.target])]);
  const lit = new Set(nodes.filter((node) => node.light).map((node) => node.id));

  const present = new Set(arrows.filter((arrow) => arrow.mark !== "setback").map(keyOf));
  const cyclic = new Set(arrows.filter((arrow) => arrow.mark === "cycle").map(keyOf));

  /** Of many cycles, those between two parts are shown at rest, since they take no second line. */
  function isProminent(arrow: Arrow): boolean {
    const pair = [keyOf(arrow), keyOf(reversed(arrow))];
    return (
      Boolean(everyArrow || arrow.isKept) ||
      (pair.every((key) => cyclic.has(key)) && pair.some((key) => resting.has(key)))
    );
  }

  function toneOf(arrow: Arrow): Tone {
    if (hasTrail) return arrow.mark ?? "plain";
    if (arrow.mark && (arrow.mark !== "cycle" || isProminent(arrow))) return arrow.mark;
    if (!touches(arrow)) return "plain";
    return present.has(keyOf(reversed(arrow))) ? "both" : arrow.source === focus ? "uses" : "used";
  }

  // A link that appears while the picture is open is news, so it is drawn.
  const isAtRest = (arrow: Arrow) => isProminent(arrow) || resting.has(keyOf(arrow)) || !known.has(keyOf(arrow));
  const drawn = arrows
    .filter((arrow) => isAtRest(arrow) || (touches(arrow) && !hasTrail))
    .map((arrow) => ({
      arrow,
      tone: toneOf(arrow),
      isPassing: !isAtRest(arrow),
      isDim: hasTrail ? !arrow.mark : near.size > 1 && !touches(arrow),
    }))
    .sort((a, b) => Number(b.isDim) - Number(a.isDim) || Number(b.tone === "plain") - Number(a.tone === "plain"));
  const isDim = (id: string) => (hasTrail ? !lit.has(id) : near.size > 1 && !near.has(id));
  return { drawn, isDim, point, unseen: hasTrail ? 0 : arrows.filter((arrow) => !isAtRest(arrow)).length };
}
