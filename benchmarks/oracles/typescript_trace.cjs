// Run a project's tests under Vitest, and record which functions each test file runs. traced.py has the format.
//
//     node typescript_trace.cjs ROOT ORACLE [FILTER...]
//
// `vitest` and `typescript` come from the project. Other processes that a test starts are not traced.
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { createRequire } = require("node:module");
const { pathToFileURL } = require("node:url");
const { gzipSync } = require("node:zlib");

const [given, oracle, ...filters] = process.argv.slice(2);
if (!oracle) {
  console.error("usage: node typescript_trace.cjs ROOT ORACLE [FILTER...]");
  process.exit(2);
}
const root = fs.realpathSync(given);
const fromProject = createRequire(path.join(root, "package.json"));
const ts = fromProject("typescript");
const sources = new Map();

const relative = (file) => path.relative(root, file).split(path.sep).join("/");

function sourceOf(file) {
  if (!sources.has(file)) {
    sources.set(file, ts.createSourceFile(file, fs.readFileSync(file, "utf8"), ts.ScriptTarget.Latest, true));
  }
  return sources.get(file);
}

// The name that a declaration gives to a function, or to the class or object that holds some.
function nameOf(node) {
  if (ts.isConstructorDeclaration(node)) return "constructor";
  const declares = ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node) || ts.isMethodDeclaration(node);
  const holds = ts.isVariableDeclaration(node) || ts.isPropertyAssignment(node) || ts.isPropertyDeclaration(node);
  return declares || holds || ts.isAccessor(node) ? node.name?.text : undefined;
}

function isNamedFunction(node) {
  return nameOf(node) && (ts.isFunctionLike(node) || (node.initializer && ts.isFunctionLike(node.initializer)));
}

// The innermost named function around a place, by its qualified name.
function functionAt(file, line, column) {
  const source = sourceOf(file);
  const position = source.getLineStarts()[line] + column;
  const names = [];
  let found;
  for (let node = source; node; ) {
    if (nameOf(node)) names.push(nameOf(node));
    if (isNamedFunction(node)) found = names.join(".");
    node = ts.forEachChild(node, (child) => (child.getStart() <= position && position < child.end ? child : undefined));
  }
  return found;
}

async function runTests(scratch) {
  // Vitest loads a set-up file as one of the project's, so it has to lie there.
  const recorder = path.join(root, "trace-recorder.mjs");
  fs.copyFileSync(path.join(__dirname, "typescript_trace_recorder.mjs"), recorder, fs.constants.COPYFILE_EXCL);
  try {
    const { createVitest } = await import(pathToFileURL(fromProject.resolve("vitest/node")));
    const options = { root, watch: false, reporters: ["dot"], coverage: { enabled: false }, env: { TRACE_TO: scratch } };
    const vitest = await createVitest("test", { ...options, typecheck: { enabled: false } });
    for (const project of vitest.projects) project.config.setupFiles.unshift(recorder);
    await vitest.start(filters);
    await vitest.close();
  } finally {
    fs.rmSync(recorder);
  }
}

async function main() {
  const target = path.resolve(oracle);
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "trace"));
  process.chdir(root);
  await runTests(scratch);
  const rows = new Set();
  for (const name of fs.readdirSync(scratch)) {
    const { test, places } = JSON.parse(fs.readFileSync(path.join(scratch, name), "utf8"));
    for (const [file, line, column] of places.filter(([file]) => file.startsWith(root) && fs.existsSync(file))) {
      const found = functionAt(file, line, column);
      if (found) rows.add(`ran\t${relative(test)}\t${relative(file)}::${found}\t\t0\t0\n`);
    }
  }
  fs.rmSync(scratch, { recursive: true });
  if (!rows.size) throw new Error("No test of the project ran.");
  fs.writeFileSync(target, gzipSync("kind\tsource\ttarget\thow\tline\tcolumn\n" + [...rows].sort().join("")));
  console.log(`rows=${rows.size}`);
}

main();
