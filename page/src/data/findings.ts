import { isSymbol, nameOf } from "./ids";
import type { Finding } from "./types";

/** Short enough for the address, and the same after an edit has moved the finding's line. */
export function keyOfFinding({ rule, subject, related }: Finding): string {
  let hash = 0;
  for (const letter of [rule, ...[subject, ...related].sort()].join())
    hash = (hash * 31 + letter.codePointAt(0)!) >>> 0;
  return hash.toString(36);
}

const MAX_IN_TITLE = 3;

/** A name such as `src` or `index.ts` says nothing without the folder above it. */
const shortName = (path: string) =>
  path.match(/[^/]+(?:\/(?:src|lib|internal|(?:index|__init__)\.\w+))?$/)?.[0] ?? path;

export function titleOf({ subject, ring, tangle, path }: Finding): string {
  if (ring.length > 2) return [...ring, ring[0]!].map(shortName).join(" → ");
  if (tangle.length > MAX_IN_TITLE) return `${shortName(subject)} ⇄ ${tangle.length - 1} packages`;
  if (ring.length || tangle.length) return [...ring, ...tangle].map(shortName).join(" ⇄ ");
  return isSymbol(subject) || subject === path ? nameOf(subject) : subject;
}

/** A finding is placed by its subject where that is a symbol, and else by its file. */
export const placeOf = (finding: Finding) => (isSymbol(finding.subject) ? finding.subject : finding.path);
