/** Source text as lines of tokens. No markup is made on the way, so no text can become any. */

import grammars from "grammars";
import type { RootContent } from "hast";
import { createLowlight } from "lowlight";

export type Token = [text: string, kind: string];

const lowlight = createLowlight(grammars);

export function highlight(text: string, grammar: string): Token[][] {
  const lines: Token[][] = [[]];
  function add(node: RootContent, kind: string) {
    if (node.type === "element") {
      const [own] = node.properties.className as string[];
      for (const child of node.children) add(child, own ?? kind);
    } else if (node.type === "text") {
      node.value
        .split("\n")
        .forEach((piece, index) => (index ? lines.push([[piece, kind]]) : lines.at(-1)?.push([piece, kind])));
    }
  }
  const nodes: RootContent[] = lowlight.registered(grammar)
    ? lowlight.highlight(grammar, text).children
    : [{ type: "text", value: text }];
  for (const node of nodes) add(node, "");
  return lines;
}

(globalThis.graphkeepParts ??= {}).syntax = highlight;
