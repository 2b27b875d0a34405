// Makes a file's SCIP document. scip-python's own symbols collide for namesakes
// and differ between a variable's definition and its uses. Here a symbol of the
// repository is its path, name and position: scip-python python . . src/`a.py`/`pad@3:4`.
"use strict";

const { moduleWith } = require("./bundle");
const { Kind, NodeType, Targets, isDefinitionStatement, nameOf, qualifiedName } = require("./targets");

const { scip } = moduleWith("scip");
const { getChildNodes } = moduleWith("getChildNodes");
const { getFileInfo } = moduleWith("getFileInfo");
const { getImportInfo } = moduleWith("getImportInfo");
const { getScopeForNode } = moduleWith("getScopeForNode");
const { convertOffsetToPosition } = moduleWith("convertOffsetToPosition");

/** @typedef {import("./layout").Layout} Layout */
/** @typedef {import("./targets").Declaration} Declaration */
/** @typedef {import("./targets").Node} Node */

/** @param {string} name */
function escape(name) {
  return /^[\w$+-]+$/.test(name) ? name : "`" + name.replaceAll("`", "``") + "`";
}

/** @param {string} file relative to the root */
function moduleSymbol(file) {
  return `scip-python python . . ${file.split("/").map(escape).join("/")}/`;
}

/**
 * Returns the symbol of a declaration, or "" if a document cannot name it.
 * @param {Declaration} declaration
 * @param {Layout} layout
 * @param {string} from the document's file
 */
function symbolOf(declaration, layout, from) {
  const file = layout.own(declaration.path);
  if (file === undefined) return dependencySymbol(declaration, layout);
  if (declaration.type === Kind.Alias) return moduleSymbol(file);
  const name = nameOf(declaration);
  if (name.nodeType !== NodeType.Name) return "";
  if (isLocal(declaration)) return declaration.path === from ? `local ${name.start}` : "";
  const { line, character } = convertOffsetToPosition(name.start, getFileInfo(name).lines);
  return moduleSymbol(file) + escape(`${name.value}@${line}:${character}`) + ".";
}

/** @param {Declaration} declaration */
function isLocal({ type, node }) {
  if (type !== Kind.Variable) return type === Kind.Parameter || type === Kind.TypeParameter;
  const [classScope, moduleScope] = [2, 3]; // of Pyright's ScopeType
  const scope = getScopeForNode(node);
  if (node.parent?.memberName === node || !scope) return false;
  const owner = scope.lookUpSymbolRecursive(node.value)?.scope ?? scope;
  return owner.type !== classScope && owner.type !== moduleScope;
}

/**
 * Returns the package of a file that is not the repository's, and its path in that.
 * @param {string} path
 * @param {Layout} layout
 */
function origin(path, layout) {
  const installed = layout.installed(path)?.replace(/^([^/]+)-stubs\//, "$1/");
  if (installed) return [installed.split(/[/.]/)[0], installed];
  const match = /.*typeshed-fallback\/(?:stdlib|stubs\/([^/]+))\/(.+)/.exec(path.replaceAll("\\", "/"));
  return match ? [match[1] ?? "python-stdlib", match[2]] : [];
}

/**
 * Names a declaration of typeshed or of an installed package.
 * @param {Declaration} declaration
 * @param {Layout} layout
 */
function dependencySymbol(declaration, layout) {
  const { type, path } = declaration;
  const [name, file] = origin(path, layout);
  if (!file || type === Kind.Parameter || type === Kind.TypeParameter) return "";
  const owner = `scip-python python ${name} . ${escape(file.replace(/(\/__init__)?\.pyi?$/, "").replaceAll("/", "."))}/`;
  if (type === Kind.Alias) return owner + "__init__:";
  const names = qualifiedName(declaration);
  if (names.includes("")) return "";
  return owner + names.map(escape).join("#") + (type === Kind.Class ? "#" : isDefinitionStatement(declaration) ? "()." : ".");
}

/**
 * @param {any} program
 * @param {Layout} layout
 * @param {string} path
 */
function indexFile(program, layout, path) {
  const { parseTree, tokenizerOutput } = program.getBoundSourceFile(path).getParseResults();
  const relative_path = layout.own(path) ?? path;
  const targets = new Targets(program);
  const { Definition } = scip.SymbolRole;
  const occurrences = [new scip.Occurrence({ range: [0, 0, 0], symbol: moduleSymbol(relative_path), symbol_roles: Definition })];

  /** @param {Node} name */
  function visit(name) {
    const { line, character } = convertOffsetToPosition(name.start, tokenizerOutput.lines);
    const range = [line, character, character + name.length];
    const isStatementName = [NodeType.Function, NodeType.Class].includes(name.parent?.nodeType ?? 0) && name.parent?.name === name;
    const seen = new Set([""]);
    const found = targets.of(name);
    // A compiled module declares nothing that can be read, but it is not missing.
    if (name.parent?.nameParts?.at(-1) === name && getImportInfo(name.parent)?.isNativeLib) {
      occurrences.push(new scip.Occurrence({ range, symbol: `scip-python python ${name.value} . ${escape(name.value)}/__init__:` }));
    }
    // Typeshed has a version for each platform, and Windows's comes first.
    const foreign = found.filter((one) => layout.own(one.path) === undefined);
    for (const target of [...found.filter((one) => !foreign.includes(one)), ...foreign.slice(-1)]) {
      const defines = isStatementName || (target.type !== Kind.Alias && nameOf(target) === name);
      const symbol = symbolOf(target.path === path ? target : targets.behindStub(target), layout, path);
      if (!seen.has(symbol)) occurrences.push(new scip.Occurrence({ range, symbol, symbol_roles: defines ? Definition : 0 }));
      seen.add(symbol);
    }
  }

  // A stack, because a long chain of operators would overflow recursion.
  /** @type {Node[]} */
  const pending = [parseTree];
  for (let node; (node = pending.pop()); ) {
    if (node.nodeType === NodeType.Name) visit(node);
    for (const child of [...getChildNodes(node)].reverse()) if (child) pending.push(child);
  }
  return new scip.Document({ relative_path, occurrences });
}

module.exports = { indexFile };
