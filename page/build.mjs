// Bundles src/ into the Python package. With --check, it fails if the bundle there is not what the source gives.
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";

const BUNDLE = "../src/graphkeep/web/bundle";

const { outputFiles, metafile } = await build({
  entryPoints: [
    { in: "src/main.tsx", out: "page" },
    { in: "src/styles/all.css", out: "page" },
    { in: "src/lazy/space.ts", out: "space" },
    { in: "src/lazy/syntax.ts", out: "syntax" },
  ],
  outdir: BUNDLE,
  bundle: true,
  minify: true,
  format: "iife",
  target: ["chrome123", "firefox120", "safari17.5"],
  legalComments: "none",
  metafile: true,
  write: false,
});

function licenceOf(folder) {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) throw new Error(`${name} has no licence file.`);
  return `${name} ${version}\n\n${readFileSync(`${folder}/${file}`, "utf8").replaceAll("\r", "").trim()}\n`;
}

const bundled = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs));
const libraries = new Set(bundled.flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
// The layout library comes with this one built in.
libraries.add("node_modules/@dagrejs/graphlib");

const wanted = new Map([
  ...outputFiles.map((file) => [basename(file.path), file.text]),
  ["index.html", readFileSync("src/index.html", "utf8")],
  [
    "licences.txt",
    [...libraries]
      .sort()
      .map(licenceOf)
      .join(`\n${"-".repeat(80)}\n\n`),
  ],
]);

if (process.argv.includes("--check")) {
  const present = new Map(readdirSync(BUNDLE).map((name) => [name, readFileSync(`${BUNDLE}/${name}`, "utf8")]));
  const differing = [...new Set([...wanted.keys(), ...present.keys()])].filter((n) => wanted.get(n) !== present.get(n));
  if (differing.length) {
    console.error(`The bundle differs from its source in ${differing.join(", ")}. Run \`make page\`.`);
    process.exit(1);
  }
} else {
  rmSync(BUNDLE, { recursive: true, force: true });
  mkdirSync(BUNDLE);
  for (const [name, text] of wanted) writeFileSync(`${BUNDLE}/${name}`, text);
}
