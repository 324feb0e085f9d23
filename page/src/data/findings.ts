import { isSymbol, nameOf } from "./ids";
import type { Finding } from "./types";

/** Short enough for the address, and the same after an edit has moved the finding's line. */
export function keyOfFinding({ rule, subject, related }: Finding): string {
  let hash = 0;
  for (const letter of [rule, ...[subject, ...related].sort()].join())
    hash = (hash * 31 + letter.codePointAt(0)!) >>> 0;
  return hash.toString(36);
}

/** A name such as `src` says nothing without the folder above it. */
const packageName = (path: string) => path.match(/([^/]+(?:\/(?:src|lib|internal))?)\/[^/]*$/)?.[1] ?? ".";

export function titleOf({ subject, hops, path }: Finding): string {
  const ring = hops.map((hop) => packageName(hop[0]?.[0] ?? ""));
  if (ring.length > 1) return ring.length === 2 ? ring.join(" ⇄ ") : [...ring, ring[0]].join(" → ");
  return isSymbol(subject) || subject === path ? nameOf(subject) : subject;
}

/** A finding is placed by its subject where that is a symbol, and else by its file. */
export const placeOf = (finding: Finding) => (isSymbol(finding.subject) ? finding.subject : finding.path);
