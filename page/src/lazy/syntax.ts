/** Source text as lines of tokens. No markup is made on the way, so no text can become any. */

import type { RootContent } from "hast";
import bash from "highlight.js/lib/languages/bash";
import c from "highlight.js/lib/languages/c";
import cpp from "highlight.js/lib/languages/cpp";
import csharp from "highlight.js/lib/languages/csharp";
import dart from "highlight.js/lib/languages/dart";
import elixir from "highlight.js/lib/languages/elixir";
import go from "highlight.js/lib/languages/go";
import java from "highlight.js/lib/languages/java";
import javascript from "highlight.js/lib/languages/javascript";
import kotlin from "highlight.js/lib/languages/kotlin";
import lua from "highlight.js/lib/languages/lua";
import objectivec from "highlight.js/lib/languages/objectivec";
import php from "highlight.js/lib/languages/php";
import python from "highlight.js/lib/languages/python";
import ruby from "highlight.js/lib/languages/ruby";
import rust from "highlight.js/lib/languages/rust";
import scala from "highlight.js/lib/languages/scala";
import swift from "highlight.js/lib/languages/swift";
import typescript from "highlight.js/lib/languages/typescript";
import xml from "highlight.js/lib/languages/xml";
import { createLowlight } from "lowlight";

export type Token = [text: string, kind: string];

const lowlight = createLowlight({
  bash,
  c,
  cpp,
  csharp,
  dart,
  elixir,
  go,
  java,
  javascript,
  kotlin,
  lua,
  objectivec,
  php,
  python,
  ruby,
  rust,
  scala,
  swift,
  typescript,
  xml,
});
// Zig has no grammar here, and shares most of its words with Rust.
lowlight.registerAlias({ xml: ["vue", "svelte"], objectivec: "objective-c", rust: "zig" });

export function highlight(text: string, language: string): Token[][] {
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
  const name = language.toLowerCase();
  const nodes: RootContent[] = lowlight.registered(name)
    ? lowlight.highlight(name, text).children
    : [{ type: "text", value: text }];
  for (const node of nodes) add(node, "");
  return lines;
}

(globalThis.graphkeepParts ??= {}).syntax = highlight;
