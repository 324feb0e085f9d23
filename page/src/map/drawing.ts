/** From a picture and what is marked on it to the nodes and arrows that are drawn. */

import { useMemo } from "preact/hooks";
import { board, pulse } from "../data/live";
import type { Finding, Part, Picture, Severity, Trail } from "../data/types";
import { view } from "../data/view";
import { keyOf, type Arrow, type Node } from "../diagram/model";
import { counted } from "../ui/words";
import { changedParts } from "./changes";
import { debtMarks, findingsByPart, trailMarks } from "./marks";

export const MAX_PARTS = 22;
const GRAVEST_FIRST: Severity[] = ["error", "warn", "info"];

export function noteOf(part: Part): string {
  if (part.kind === "files") return counted(part.files, "loose file");
  if (part.kind === "folder") return counted(part.files, "file");
  if (part.kind === "file") return counted(part.size, "symbol");
  return counted(part.size, part.files ? "part" : "line");
}

/** The parts that are large and have many neighbours, and before those the neighbours of the selected one. */
function mainParts({ parts, links }: Picture, selected: string): string[] {
  const degree = Map.groupBy(
    links.flatMap((link) => [link.source, link.target]),
    (id) => id,
  );
  const near = new Set(
    links.flatMap(({ source, target }) => ([source, target].includes(selected) ? [source, target] : [])),
  );
  const weight = (part: Part) => (1 + (degree.get(part.id)?.length ?? 0)) * Math.sqrt(1 + part.size);
  return parts
    .toSorted((a, b) => Number(near.has(b.id)) - Number(near.has(a.id)) || weight(b) - weight(a))
    .slice(0, MAX_PARTS)
    .map((part) => part.id);
}

const affectedBadge = (count = 0): Node["badge"] =>
  count ? { count, tint: "affected", explanation: counted(count, "dependent") } : undefined;

function badgeOf(findings: Finding[] = []): Node["badge"] {
  const severity = GRAVEST_FIRST.find((wanted) => findings.some((finding) => finding.severity === wanted));
  return severity && { count: findings.length, tint: severity, explanation: counted(findings.length, "finding") };
}

export function useDrawing(picture: Picture, trail: Trail | undefined): { nodes: Node[]; arrows: Arrow[] } {
  const { at, tests, parts: wantsAll, impact, from, to } = view.value;
  const [findings, layers] = [board.value.data?.findings, pulse.value.data?.layers ?? []];
  // It only grows, so that no part drops out of the picture when another gains weight.
  const chosen = useMemo(() => new Set(mainParts(picture, at)), []);
  return useMemo(() => {
    const changed = changedParts(picture, tests);
    const byPart = findingsByPart(picture, findings ?? []);
    const lit = trail && trailMarks(picture, trail, impact ? [impact] : [from, to], Boolean(tests));
    const marks = lit?.arrows ?? debtMarks(picture, findings ?? [], view.value.finding);
    const onTrail = [...(lit?.lights.keys() ?? [])].slice(0, MAX_PARTS / 2);
    for (const id of [at, ...changed, ...onTrail]) if (id) chosen.add(id);
    const nodes = picture.parts
      .filter((part) => wantsAll || chosen.has(part.id))
      .map((part): Node => {
        const layer = part.layers.length === 1 ? layers.indexOf(part.layers[0]!) : -1;
        const note = [noteOf(part), part.files ? part.layers.filter((name) => name !== part.name).join(", ") : ""]
          .filter(Boolean)
          .join(" · ");
        return {
          ...part,
          note,
          layer: layer < 0 || !part.files ? undefined : layer,
          badge: !lit ? badgeOf(byPart.get(part.id)) : impact ? affectedBadge(lit.counts.get(part.id)) : undefined,
          light: lit?.lights.get(part.id),
          isChanged: changed.has(part.id),
        };
      });
    const shown = new Set(nodes.map((node) => node.id));
    const arrows = new Map(
      picture.links.map((link): [string, Arrow] => [keyOf(link), { ...link, weight: link.sites }]),
    );
    for (const [key, mark] of marks) arrows.set(key, { weight: 1, ...arrows.get(key), ...mark });
    return {
      nodes,
      arrows: [...arrows.values()].filter(({ source, target }) => shown.has(source) && shown.has(target)),
    };
  }, [picture, trail, findings, at]);
}
