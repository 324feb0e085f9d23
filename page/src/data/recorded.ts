/** The answers that an exported page carries with it. */

import { isFolder, nameOf, pathOf } from "./ids";
import { Failure } from "./types";
import type { Annotations, Asked, Details, Picture, Question, Source, Suggestion } from "./types";

interface Inside {
  pictures: Record<string, Picture[]>;
  details?: Record<string, Details>;
  annotations: Record<string, Annotations>;
  source?: Source | null;
}

const MAX_SUGGESTIONS = 20;

const text = document.getElementById("recorded")?.textContent;
const packed = new Map<string, string>(Object.entries(JSON.parse(text ?? "{}")));
const unpacked = new Map<string, Promise<unknown>>();

export const isExport = Boolean(text);

function record<T>(key: string): Promise<T> {
  if (!unpacked.has(key)) {
    const bytes = Uint8Array.from(atob(present(packed.get(key))), (letter) => letter.charCodeAt(0));
    unpacked.set(key, new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json());
  }
  return unpacked.get(key) as Promise<T>;
}

function present<T>(value: T | null | undefined, message = "That is not in this export."): T {
  if (value == null) throw new Failure(message, "missing");
  return value;
}

const inside = (id: string) => record<Inside>(`in ${pathOf(id)}`);

async function search(typed: string): Promise<Suggestion[]> {
  const wanted = typed.trim().toLowerCase();
  const words = wanted.split(/\s+/);
  const rank = (id: string) => {
    const name = nameOf(id).toLowerCase();
    if (name === wanted || name.endsWith(`.${wanted}`)) return 0;
    return words.every((word) => name.includes(word)) ? name.length : id.length + 1000;
  };
  return (await record<Suggestion[]>("names"))
    .filter(([id]) => words.every((word) => id.toLowerCase().includes(word)))
    .sort(([one], [other]) => rank(one) - rank(other) || Number(isFolder(other)) - Number(isFolder(one)))
    .slice(0, MAX_SUGGESTIONS);
}

export async function recorded(question: Question, asked: Asked): Promise<unknown> {
  const { scope = "", id = "", path = "", text = "" } = asked;
  switch (question) {
    case "pulse":
    case "board":
      return record(question);
    case "picture":
      return present((await inside(scope)).pictures[scope]).at(asked.tests ? -1 : 0);
    case "details":
      return present((await inside(id)).details?.[id]);
    case "annotations":
      return present((await inside(id)).annotations[id]);
    case "source":
      return present((await inside(path)).source, "This export was made without source.");
    case "search":
      return { found: await search(text) };
    default:
      throw new Failure("This needs the live page of graphkeep watch.");
  }
}
