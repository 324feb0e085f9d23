// The set-up file of typescript_trace.cjs. It asks V8 which functions ran in a test file's tests and hooks.
import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { Session } from "node:inspector/promises";
import { SourceMap } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, expect } from "vitest";

const INLINE_MAP = /sourceMappingURL=data:[^,\n]*,([\w+/=]+)/;

const session = new Session();
session.connect();
await session.post("Profiler.enable");
await session.post("Profiler.startPreciseCoverage", { callCount: true });

// Where each function that ran ends in its source. Its start may lie outside the declaration that names it.
async function placesIn({ url, scriptId, functions }) {
  const { scriptSource } = await session.post("Debugger.getScriptSource", { scriptId });
  const inline = INLINE_MAP.exec(scriptSource);
  if (!inline) return [];
  const map = new SourceMap(JSON.parse(Buffer.from(inline[1], "base64")));
  const file = url.startsWith("file:") ? fileURLToPath(url) : url;
  // Vite gives each export a getter of its own.
  const ran = functions.map(({ ranges }) => ranges[0]).filter(({ count }) => count);
  return ran.flatMap(({ endOffset }) => {
    const lines = scriptSource.slice(0, endOffset - 1).split("\n");
    const { generatedLine, originalLine, originalColumn } = map.findEntry(lines.length - 1, lines.at(-1).length);
    const isAdded = generatedLine !== lines.length - 1 || lines.at(-1).includes("__vite_ssr_export");
    return isAdded ? [] : [[file, originalLine, originalColumn]];
  });
}

// Taking the coverage resets it, which leaves out what the imports ran.
beforeAll(async () => {
  await session.post("Profiler.takePreciseCoverage");
});

afterAll(async () => {
  const { result } = await session.post("Profiler.takePreciseCoverage");
  await session.post("Debugger.enable");
  const own = result.filter(({ url }) => /^(?:file:|\/)/.test(url) && !/node_modules|trace-recorder/.test(url));
  const places = (await Promise.all(own.map(placesIn))).flat();
  writeFileSync(join(process.env.TRACE_TO, randomUUID()), JSON.stringify({ test: expect.getState().testPath, places }));
  session.disconnect();
});
