import type { Severity } from "../data/types";

export interface Node {
  id: string;
  name: string;
  note: string;
  kind: string;
  size?: number;
  opens?: boolean;
  /** The place of its layer among the configured ones. */
  layer?: number;
  badge?: { count: number; tint: Severity | "affected"; explanation: string };
  light?: "origin" | "reached" | "possible";
  isChanged?: boolean;
  isCurrent?: boolean;
}

export interface Arrow {
  source: string;
  target: string;
  weight: number;
  mark?: "cycle" | "violation" | "lit" | "maybe" | "setback";
  /** Drawn even where others say as much. */
  isKept?: boolean;
}

export type Tone = "plain" | "uses" | "used" | "both" | NonNullable<Arrow["mark"]>;

export interface Drawing {
  label: string;
  nodes: Node[];
  arrows: Arrow[];
  selected?: string;
  /** What the legend calls each tone of arrow. */
  keys?: Partial<Record<Tone, string>>;
  everyArrow?: boolean;
  onSelect?: (id: string) => void;
  onOpen?: (id: string) => void;
}

type Ends = Pick<Arrow, "source" | "target">;

export const keyOf = ({ source, target }: Ends) => `${source}\n${target}`;
export const reversed = ({ source, target }: Ends): Ends => ({ source: target, target: source });

export const thickness = (arrow: Arrow) => 1 + Math.min(Math.log10(arrow.weight) * 0.5, 1.6);
