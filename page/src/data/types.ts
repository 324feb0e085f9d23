/** What the server answers to each question. */

export interface Part {
  id: string;
  name: string;
  kind: string;
  files: number;
  size: number;
  opens: boolean;
  is_test: boolean;
  layers: string[];
  version: number;
}

export interface Link {
  source: string;
  target: string;
  sites: number;
}

export interface Picture {
  scope: string;
  parts: Part[];
  links: Link[];
  hidden_tests: number;
}

export type Confidence = "exact" | "inferred" | "guess";

export interface Uses {
  rows: { id: string; line: number; confidence: Confidence; sites: number }[];
  total: number;
}

export interface Route {
  method: string;
  path: string;
  handler: string;
}

export interface Details {
  id: string;
  path: string;
  name: string;
  kind: string;
  /** Its kind, and of a file whether it is a template or a document. */
  label: string;
  line: number;
  first_line: number;
  end_line: number;
  doc: string;
  owner: string;
  callers: Uses;
  possible: Uses;
  references: Uses;
  writes: Uses;
  callees: Uses;
  members: { rows: { id: string; kind: string; line: number }[]; total: number };
  spelled: { rows: { id: string; line: number; text: string; usage: string }[]; total: number };
  unresolved: number;
  routes: Route[];
}

export interface Summary {
  text: string;
  stale: boolean;
  lines: { path: string; line: number; code: string }[];
  links: string[];
  model: string;
}

export interface Note {
  target: string;
  text: string;
  written: string;
  orphaned: boolean;
}

export interface Subsystem {
  id: string;
  files: string[];
  summary: Summary | null;
  notes: Note[];
}

export interface Annotations {
  summary: Summary | null;
  notes: Note[];
  subsystems: Subsystem[];
}

export interface Source {
  highlighting: string;
  text: string;
}

export type Suggestion = [id: string, kind: string];

export interface Trail {
  steps: { id: string; target: string; confidence: Confidence; distance: number; is_test: boolean }[];
  routes: Route[];
  complete: boolean;
  reversed: boolean;
}

export type Severity = "info" | "warn" | "error";

export interface Finding {
  rule: string;
  severity: Severity;
  path: string;
  line: number;
  subject: string;
  related: string[];
  message: string;
  advice: string;
  in_session: boolean;
  hops: [importer: string, imported: string][][];
  /** The files that load each other, or the packages that depend on each other. */
  ring: string[];
  tangle: string[];
}

export interface Change {
  added: number;
  removed: number;
}

export interface Session {
  agent: string;
  started: string;
  files: Change & { changed: number };
  findings: Change;
  dependencies: Change;
}

export interface Board {
  findings: Finding[];
  agent: string;
  sessions: Session[];
}

export interface Rows {
  columns: string[];
  rows: unknown[][];
  truncated: boolean;
  nodes: [id: string, label: string][];
  arrows: [source: string, target: string][];
  from_columns: boolean;
}

export interface FlowGraph {
  start: string;
  nodes: {
    name: string;
    kind: string;
    text: string;
    command: string;
    opens: string[];
    branches: string[];
    skip_if: string;
  }[];
  edges: { from: string; to: string; on: string[]; label: string }[];
}

export interface FlowRun {
  task: string;
  status: string;
  step: string | null;
  waiting_for: string | null;
  why: string;
  detail: string;
  passed: string[];
  items: { level: string; text: string }[];
  log: { time: number; who: string; source: string; outcome: string; target: string; note: string }[];
}

/** An exported page has only the first three. */
export interface Pulse {
  name: string;
  layers: string[];
  has_annotations: boolean;
  root?: string;
  edition?: string;
  sessions?: string;
  flow?: number;
}

export interface Answers {
  pulse: Pulse;
  picture: Picture;
  details: Details;
  annotations: Annotations;
  source: Source;
  search: { found: Suggestion[] };
  impact: Trail;
  path: Trail;
  board: Board;
  cypher: Rows;
  flow: { flow: FlowGraph | null; run: FlowRun | null };
}

export type Question = keyof Answers;
export type Asked = Record<string, string>;
export type Answer<Q extends Question> = Answers[Q] & { stale?: string[] };

export class Failure extends Error {
  constructor(
    message: string,
    readonly kind: "missing" | "building" | "unreachable" | "failed" = "failed",
  ) {
    super(message);
  }
}
