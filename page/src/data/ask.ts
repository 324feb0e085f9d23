import { isExport, recorded } from "./recorded";
import { Failure, type Answer, type Asked, type Question } from "./types";

const FAILURES: Record<number, Failure["kind"]> = { 404: "missing", 503: "building" };

async function fetched(question: Question, asked: Asked): Promise<unknown> {
  const response = await fetch(`api/${question}?${new URLSearchParams(asked)}`).catch(() => undefined);
  if (!response || response.status === 403) {
    const message = "graphkeep watch has stopped. Start it again, and open the address that it prints.";
    throw new Failure(message, "unreachable");
  }
  const answer = await response.json().catch(() => ({ error: response.statusText }));
  if (!response.ok) throw new Failure(answer.error, FAILURES[response.status]);
  return answer;
}

export async function ask<Q extends Question>(question: Q, asked: Asked = {}): Promise<Answer<Q>> {
  const answer = (await (isExport ? recorded : fetched)(question, asked)) as Answer<Q> & { error?: string };
  if (answer.error) throw new Failure(answer.error);
  return answer;
}
