/** Which parts have changed while the page was open. */

import type { Picture } from "../data/types";

const firstSeen = new Map<string, Map<string, number>>();

export function changedParts(picture: Picture, tests: string): Set<string> {
  const key = `${tests} ${picture.scope}`;
  const versions = firstSeen.get(key) ?? new Map(picture.parts.map((part) => [part.id, part.version]));
  firstSeen.set(key, versions);
  return new Set(picture.parts.filter((part) => versions.get(part.id) !== part.version).map((part) => part.id));
}
