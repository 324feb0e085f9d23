/** The steps through the graph that several places offer. */

import { signal } from "@preact/signals";
import { ask } from "./ask";
import { commonScope, folderOf, isFolder, isSymbol } from "./ids";
import { NO_TRAIL, go, view } from "./view";

/** While the search is open: its prompt, and what to do with the choice. */
export const searching = signal<{ prompt: string; codeOnly?: boolean; choose: (id: string) => void } | null>(null);

export const openScope = (id: string) => go({ tab: "", in: id, at: isFolder(id) ? "" : id, parts: "" });

export const openSearch = () =>
  (searching.value = { prompt: "Search by name, or ask a question", choose: (id) => reveal(id) });

/** A folder's picture may show its own files as one part, and then the way leads on into that. */
async function scopeShowing(folder: string, files: string[]): Promise<{ in: string; tests: string }> {
  for (const tests of new Set([view.value.tests, "1"])) {
    for (const scope of [folder, `${folder}*`]) {
      const { parts } = await ask("picture", { scope, tests });
      if (files.every((file) => parts.some((part) => part.id === file))) return { in: scope, tests };
    }
  }
  return { in: folder, tests: view.value.tests };
}

async function homeOf(id: string) {
  return isSymbol(id) ? { in: (await ask("details", { id })).owner } : scopeShowing(folderOf(id), [id]);
}

/** Selects it in the picture that has it as a part. If it is gone, the panel says so. */
export async function reveal(id: string): Promise<void> {
  if (isFolder(id)) return openScope(id);
  go({ tab: "", at: id, parts: "", ...NO_TRAIL, ...(await homeOf(id).catch(() => ({}))) });
}

export async function showImpact(id: string): Promise<void> {
  const trail = await ask("impact", { id }).catch(() => undefined);
  const reached = trail?.steps.filter((step) => view.value.tests || !step.is_test).map((step) => step.id) ?? [];
  go({ ...NO_TRAIL, impact: id, at: "", ...(reached.length ? { in: commonScope([id, ...reached]) } : {}) });
}

export function choosePathFrom(from: string): void {
  async function choose(to: string) {
    const trail = await ask("path", { id: from, to }).catch(() => undefined);
    go({ ...NO_TRAIL, from, to, at: "", in: commonScope([from, to, ...(trail?.steps.map((step) => step.id) ?? [])]) });
  }
  searching.value = { prompt: "Where should the path lead?", codeOnly: true, choose };
}
