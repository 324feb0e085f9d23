/** Answers that follow the repository: each is asked for again when the graph has a new edition. */

import { computed, signal } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import { ask } from "./ask";
import { isExport } from "./recorded";
import type { Answer, Asked, Board, Failure, Pulse, Question } from "./types";

const PULSE_MS = 1000;

export interface Asking<T> {
  data?: T;
  failure?: Failure;
  isBusy?: boolean;
}

export const pulse = signal<Asking<Pulse>>({});
export const board = signal<Asking<Board>>({ isBusy: true });
const recoveries = signal(0);
const edition = computed(() => `${pulse.value.data?.edition} ${recoveries.value}`);

export async function followPulse(): Promise<void> {
  const before = pulse.value;
  const now: Asking<Pulse> = await ask("pulse").then(
    (data) => ({ data }),
    (failure) => ({ data: before.data, failure }),
  );
  if (JSON.stringify(now) !== JSON.stringify(before) || now.failure?.message !== before.failure?.message) {
    if (before.failure && !now.failure) recoveries.value++;
    pulse.value = now;
  }
  if (!isExport) setTimeout(followPulse, PULSE_MS);
}

let isFollowed = false;

/** Findings take long, so one request runs at a time, and edits during it cost one more. */
export function followBoard(): void {
  if (isFollowed) return;
  isFollowed = true;
  const wanted = computed(() => `${edition.value} ${pulse.value.data?.sessions}`);
  let isAsking = false;
  wanted.subscribe(async () => {
    if (isAsking) return;
    isAsking = true;
    for (let answered = ""; answered !== wanted.peek();) {
      answered = wanted.peek();
      board.value = { ...board.peek(), isBusy: true };
      board.value = await ask("board").then(
        (data) => ({ data }),
        (failure) => ({ failure, data: failure.kind === "unreachable" ? board.peek().data : undefined }),
      );
    }
    isAsking = false;
  });
}

/** The last answer stays on show while a newer edition of it is on its way. With no `asked`, nothing is asked. */
export function useAnswer<Q extends Question>(question: Q, asked: Asked | null, again: unknown = edition.value) {
  const key = asked && JSON.stringify([question, asked]);
  const [state, setState] = useState<Asking<Answer<Q>> & { key?: string }>({});
  const latest = useRef(0);
  useEffect(() => {
    const turn = ++latest.current;
    if (!key) return;
    setState((old) => ({ ...old, isBusy: true }));
    ask(question, asked).then(
      (data) => turn === latest.current && setState({ key, data }),
      (failure) => turn === latest.current && setState({ key, failure }),
    );
  }, [key, again]);
  return (state.key === key ? state : { isBusy: Boolean(key) }) as Asking<Answer<Q>>;
}
