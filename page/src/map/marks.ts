/** Findings and trails, placed on the parts and links of one picture. */

import { keyOfFinding, placeOf } from "../data/findings";
import { holderAmong } from "../data/ids";
import type { Finding, Picture, Trail } from "../data/types";
import { keyOf, type Arrow, type Node } from "../diagram/model";

// More rings than this would cover the picture.
const MAX_RINGS_DRAWN = 3;

export type ArrowMarks = Map<string, Pick<Arrow, "source" | "target" | "mark" | "isKept">>;

export const isSure = (step: Trail["steps"][number]) => step.confidence !== "guess";

export function findingsByPart(picture: Picture, findings: Finding[]): Map<string | undefined, Finding[]> {
  const holder = holderAmong(picture.parts);
  return Map.groupBy(findings, (finding) => holder(placeOf(finding)));
}

/** The finding with the key `wanted` is always drawn, as are those of the agent's session. */
export function debtMarks(picture: Picture, findings: Finding[], wanted: string): ArrowMarks {
  const inPart = holderAmong(picture.parts);
  // Some languages import a folder.
  const asFolder = (id: string) => inPart(id === "." ? "*" : `${id}/*`);
  const marks: ArrowMarks = new Map();
  const rings = new Set<string>();
  for (const finding of findings) {
    const { hops, ring, tangle } = finding;
    const placed = hops.map((hop) =>
      hop.flatMap(([importer, imported]) => {
        const [source, target] = [inPart(importer), asFolder(imported) ?? inPart(imported)];
        return source && target ? { source, target } : [];
      }),
    );
    const crossing = placed.flat().filter(({ source, target }) => source !== target);
    // A ring is drawn whole or not at all. Each link that closes a tangle stands for itself.
    if (!crossing.length || (ring.length && placed.some((hop) => !hop.length))) continue;
    const mark = ring.length || tangle.length ? "cycle" : "violation";
    const isUrgent = mark === "violation" || finding.in_session || keyOfFinding(finding) === wanted;
    if (ring.length) rings.add([...new Set(crossing.flatMap(({ source, target }) => [source, target]))].sort().join());
    if (tangle.length) for (const { source, target } of crossing) rings.add([source, target].sort().join());
    for (const ends of crossing) {
      const known = marks.get(keyOf(ends));
      if (known?.mark !== "violation") marks.set(keyOf(ends), { ...ends, mark, isKept: known?.isKept || isUrgent });
    }
  }
  if (rings.size <= MAX_RINGS_DRAWN) for (const mark of marks.values()) mark.isKept = true;
  return marks;
}

export function trailMarks(picture: Picture, trail: Trail, origins: string[], withTests: boolean) {
  const holder = holderAmong(picture.parts);
  const lights = new Map<string | undefined, Node["light"]>(origins.map((id) => [holder(id), "origin"]));
  const counts = new Map<string | undefined, number>();
  const arrows: ArrowMarks = new Map();
  const [steps, isPath] = [trail.steps.filter((step) => withTests || !step.is_test), origins.length > 1];
  for (const step of [...steps.filter(isSure), ...steps.filter((one) => !isSure(one))]) {
    const [source, target] = [holder(step.id), holder(step.target)];
    if (isSure(step)) counts.set(source, (counts.get(source) ?? 0) + 1);
    // An impact shows only how it first surely gets to each part.
    if (source && target && source !== target && (isPath || (isSure(step) && !lights.has(source)))) {
      const key = keyOf({ source, target });
      if (!arrows.has(key)) arrows.set(key, { source, target, mark: isSure(step) ? "lit" : "maybe", isKept: true });
    }
    if (!lights.has(source)) lights.set(source, isSure(step) || isPath ? "reached" : "possible");
  }
  return { lights, counts, arrows };
}
