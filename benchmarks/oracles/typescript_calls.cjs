// Print the oracle of a TypeScript or JavaScript project, from the compiler's own symbols.
// Usage: node typescript_calls.cjs ROOT [TSCONFIG], with the `typescript` package in NODE_PATH.
const path = require("node:path");
const ts = require("typescript");

const COLUMNS =
  "path line column callee caller caller_line caller_end decorates status target_path target_line target_end target_name";
const STATUSES = ["internal", "optional", "unknown", "parameter", "external"];
const SUFFIXES = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"];

const root = path.resolve(process.argv[2]);
const configFile = path.resolve(root, process.argv[3] ?? "tsconfig.json");
const config = ts.readConfigFile(configFile, ts.sys.readFile).config ?? {};
const { options } = ts.parseJsonConfigFileContent(config, ts.sys, path.dirname(configFile));
const files = ts.sys.readDirectory(root, SUFFIXES, ["**/node_modules", "**/*.min.js"]);
const defaults = { target: ts.ScriptTarget.ESNext, module: ts.ModuleKind.Preserve, jsx: ts.JsxEmit.Preserve };
const program = ts.createProgram(files, { ...defaults, ...options, allowJs: true, checkJs: true, noEmit: true });
const checker = program.getTypeChecker();
const own = new Set(files);

const placeOf = (node, offset) => node.getSourceFile().getLineAndCharacterOfPosition(offset);
const lineOf = (node) => placeOf(node, node.getStart()).line + 1;
const endOf = (node) => placeOf(node, node.end).line + 1;
const pathOf = (node) => path.relative(root, node.getSourceFile().fileName).replaceAll(path.sep, "/");
const isAssignment = (node) => ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken;
const isWrapper = (node) =>
  ts.isParenthesizedExpression(node) || ts.isNonNullExpression(node) || ts.isAssertionExpression(node) || ts.isSatisfiesExpression(node);
const unwrapped = (node) => (node && isWrapper(node) ? unwrapped(node.expression) : node);
const isCallableValue = (node) => node && (ts.isArrowFunction(node) || ts.isFunctionExpression(node) || ts.isClassExpression(node));

/** The expression that a declaration gives its name to. */
function valueOf(declaration) {
  let value = isAssignment(declaration) ? declaration.right : declaration.initializer;
  if (ts.isExportAssignment(declaration)) value = declaration.expression;
  while (value && isAssignment(value)) value = value.right;
  return unwrapped(value);
}

function nameOf(node) {
  if (ts.isConstructorDeclaration(node)) return "constructor";
  const name = isAssignment(node) ? (node.left.name ?? node.left) : node.name;
  if (ts.isExportAssignment(node) || (isAssignment(node) && node.left.getText() === "module.exports")) {
    return valueOf(node)?.name?.text ?? "default";
  }
  return name ? (name.text ?? name.getText().replace(/\s/g, "")) : "default";
}

function isNamedFunction(node) {
  if (ts.isFunctionDeclaration(node) || ts.isMethodDeclaration(node)) return true;
  if (ts.isConstructorDeclaration(node) || ts.isAccessor(node)) return true;
  const value = ts.isParameter(node) || ts.isBindingElement(node) || ts.isJsxAttribute(node) ? null : valueOf(node);
  return isCallableValue(value) && !ts.isClassExpression(value);
}

/** First line, last line and name, with the overloads before it. */
function spanOf(node) {
  const siblings = node.parent.statements ?? node.parent.members ?? [];
  const isOverload = (other) => ts.isFunctionLike(node) && other.kind === node.kind && nameOf(other) === nameOf(node);
  const parts = [node, ...siblings.filter(isOverload)];
  const owner = ts.isClassLike(node.parent) || ts.isInterfaceDeclaration(node.parent) ? node.parent.name?.text : "";
  const name = owner ? `${owner}.${nameOf(node)}` : nameOf(node);
  return [Math.min(...parts.map(lineOf)), Math.max(...parts.map(endOf)), name];
}

/** The status that a declaration gives a call, and the node that is its target. */
function classify(declaration) {
  if (!own.has(declaration.getSourceFile().fileName)) return ["external"];
  let node = declaration;
  const isAssigned = ts.isAccessExpression(node) && isAssignment(node.parent);
  if (isAssigned || (isCallableValue(node) && valueOf(node.parent) === node)) node = node.parent;
  if (ts.isParameter(ts.isBindingElement(node) ? ts.walkUpBindingElementsAndPatterns(node) : node)) {
    return [ts.isParameterPropertyDeclaration(node, node.parent) ? "unknown" : "parameter"];
  }
  if (ts.isAccessor(node) || (ts.isPropertySignature(node) && node.type && ts.isFunctionTypeNode(node.type))) {
    return ["optional", node];
  }
  const isDefinition = ts.isClassLike(node) || ts.isMethodSignature(node) || ts.isFunctionExpression(node);
  return isDefinition || isNamedFunction(node) || isCallableValue(valueOf(node)) ? ["internal", node] : ["unknown"];
}

function declarationsOf(name) {
  let symbol = checker.getSymbolAtLocation(name);
  for (let hops = 0; symbol && hops < 8; hops++) {
    const declaration = symbol.valueDeclaration;
    if (symbol.flags & ts.SymbolFlags.Alias) symbol = checker.getAliasedSymbol(symbol);
    else if (declaration && ts.isShorthandPropertyAssignment(declaration)) symbol = checker.getShorthandAssignmentValueSymbol(declaration);
    else break;
  }
  const isType = (node) => ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node) || ts.isModuleDeclaration(node);
  return (symbol?.declarations ?? []).filter((node) => !isType(node) && !ts.isIdentifier(node));
}

function printSite(callee, caller, decorates, isOptional) {
  const name = ts.isPropertyAccessExpression(callee) ? callee.name : callee;
  const isNamed = ts.isMemberName(name) || name.kind === ts.SyntaxKind.SuperKeyword;
  const found = isNamed ? declarationsOf(name).map(classify) : [];
  let status = STATUSES.find((known) => found.some(([given]) => given === known)) ?? "unknown";
  if (isOptional && status === "internal") status = "optional";
  const targets = found.filter(([, node]) => node).map(([, node]) => [pathOf(node), ...spanOf(node)].join("\t"));
  const { line, character } = placeOf(name, isNamed ? name.getStart() : name.end);
  const [first, last, around] = caller ? spanOf(caller) : ["", "", ""];
  const site = [pathOf(name), line + 1, character + 1, isNamed ? name.getText() : "", around, first, last, decorates];
  for (const target of targets.length ? new Set(targets) : ["\t\t\t"]) console.log([...site, status, target].join("\t"));
}

function walk(node, caller, decorates) {
  if (ts.isDecorator(node)) {
    decorates = lineOf(node.parent.name ?? node.parent);
    if (caller === node.parent) caller = null;
    if (!ts.isCallExpression(node.expression)) printSite(node.expression, caller, decorates, true);
  }
  if (!caller && isNamedFunction(node)) caller = node;
  if (ts.isCallExpression(node) || ts.isNewExpression(node) || ts.isTaggedTemplateExpression(node)) {
    const callee = unwrapped(node.expression ?? node.tag);
    printSite(callee, caller, decorates, false);
    const isIndirect = ts.isPropertyAccessExpression(callee) && ["call", "apply"].includes(callee.name.text);
    if (isIndirect) printSite(unwrapped(callee.expression), caller, decorates, true);
  } else if (ts.isJsxOpeningLikeElement(node) && !/^[a-z][^.]*$/.test(node.tagName.getText())) {
    printSite(node.tagName, caller, decorates, false);
  }
  ts.forEachChild(node, (child) => walk(child, caller, decorates));
}

console.log(COLUMNS.replaceAll(" ", "\t"));
for (const file of files) walk(program.getSourceFile(file), null, "");
