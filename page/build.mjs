// Bundles src/ into the Python package. With --check, it fails if the bundle there is not what the source gives.
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";

const BUNDLE = "../src/graphkeep/web/bundle";
const LANGUAGES = "../src/graphkeep/languages";
const DOCUMENTS = "../src/graphkeep/api/page.py";

/** A module that gives each of highlight.js's grammars that some language's about.py names, or the table for documents. */
function grammarsModule() {
  const statements = readdirSync(LANGUAGES)
    .map((folder) => `${LANGUAGES}/${folder}/about.py`)
    .filter(existsSync)
    .map((path) => readFileSync(path, "utf8"));
  const stated = statements.flatMap((text) => [...text.matchAll(/highlighting="([\w-]+)"/g)].map((found) => found[1]));
  const [table] = readFileSync(DOCUMENTS, "utf8").match(/^HIGHLIGHTING = \{[^}]+/m);
  const names = [...new Set([...stated, ...[...table.matchAll(/"([\w-]+)"/g)].map((found) => found[1])])].sort();
  const imports = names.map((name, index) => `import grammar${index} from "highlight.js/lib/languages/${name}";`);
  const entries = names.map((name, index) => `"${name}": grammar${index}`);
  return `${imports.join("\n")}\nexport default { ${entries.join(", ")} };`;
}

const grammars = {
  name: "grammars",
  setup(bundler) {
    bundler.onResolve({ filter: /^grammars$/ }, ({ path }) => ({ path, namespace: "generated" }));
    bundler.onLoad({ filter: /^/, namespace: "generated" }, () => ({ contents: grammarsModule(), resolveDir: "." }));
  },
};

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
  plugins: [grammars],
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
