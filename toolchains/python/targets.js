// Finds the declarations that a name refers to, past every alias.
"use strict";

const { moduleWith } = require("./bundle");

const { getScopeForNode } = moduleWith("getScopeForNode");
const { getScope } = moduleWith("getScope");

/** Pyright's ParseNodeType and DeclarationType, which its build compiles away. */
const NodeType = { Class: 10, Function: 28, Name: 38 };
const Kind = { Intrinsic: 0, Variable: 1, Parameter: 2, TypeParameter: 3, Function: 5, Class: 6, Alias: 8 };

/**
 * @typedef {{nodeType: number, start: number, length: number, parent?: Node} & Record<string, any>} Node
 * @typedef {object} Declaration
 * @property {number} type a Kind; once resolved, an Alias is a module
 * @property {Node} node
 * @property {string} path
 * @property {boolean} [isDefinedBySlots]
 * @property {boolean} [isUnresolved]
 * @property {Declaration} [submoduleFallback]
 */

/**
 * Returns the node that holds a declaration's name.
 * @param {Declaration} declaration
 * @returns {Node}
 */
function nameOf({ node }) {
  return node.name ?? node.valueExpression ?? node;
}

/** @param {Declaration} declaration */
function isDefinitionStatement({ type }) {
  return type === Kind.Function || type === Kind.Class;
}

class Targets {
  /** @param {any} program */
  constructor(program) {
    this.program = program;
    this.evaluator = program.evaluator;
  }

  /**
   * Returns what a name refers to or declares.
   * @param {Node} name
   * @returns {Declaration[]}
   */
  of(name) {
    let found = this.declarationsOf(name);
    const own = found.find((one) => isDefinitionStatement(one) && nameOf(one) === name);
    if (own) return [this.canonical(own)];
    const isMember = name.parent?.memberName === name;
    if (!isMember && found[0]?.type !== Kind.Parameter) {
      // `f = wrap(f)` and `except ImportError: f = None` leave f what it was.
      const stated = found.filter((one) => isDefinitionStatement(one) || one.type === Kind.Alias);
      if (stated.length > 0) found = stated;
    }
    found = found.flatMap((one) => this.resolve(one)).map((one) => this.canonical(one));
    return found.length > 1 && !isMember ? this.inForce(found, name) : found;
  }

  /**
   * Leaves out the strings of `__slots__`, so that an attribute is declared where it is assigned.
   * @param {Node} name
   */
  declarationsOf(name) {
    /** @type {Declaration[]} */
    const found = this.evaluator.getDeclarationsForNameNode(name) ?? [];
    return found.filter((one) => !one.isDefinedBySlots);
  }

  /**
   * Picks, of several bindings of a name, the one that reaches a use.
   * @param {Declaration[]} found
   * @param {Node} name
   */
  inForce(found, name) {
    if (found.every((one) => one === found[0]) || found[0].type === Kind.Parameter) return [found[0]];
    const type = this.evaluator.getType(name);
    const declaration = type?.details?.declaration;
    const reached = found.filter((one) => (one.type === Kind.Alias ? one.path === type?.filePath : one.node === declaration?.node));
    return reached.length > 0 ? reached : found;
  }

  /**
   * @param {Declaration} declaration
   * @returns {Declaration[]}
   */
  resolve(declaration) {
    if (declaration.type === Kind.Intrinsic) return [];
    if (declaration.type !== Kind.Alias) return [declaration];
    /** @type {Declaration | undefined} */
    let resolved = declaration.node ? this.evaluator.resolveAliasDeclaration(declaration, true, true) : declaration;
    if (resolved?.type === Kind.Alias) {
      resolved = resolved.submoduleFallback ?? resolved;
      if (resolved.isUnresolved || !/\.pyi?$/.test(resolved.path)) return [];
    }
    return resolved && resolved.type !== Kind.Intrinsic ? [resolved] : [];
  }

  /**
   * Returns the one declaration that stands for a thing: the first assignment of
   * a variable, and the first of a function's overloads or a property's accessors.
   * @param {Declaration} declaration
   * @returns {Declaration}
   */
  canonical(declaration) {
    const { type, node } = declaration;
    if (type === Kind.Variable && node.nodeType === NodeType.Name) {
      const first = this.declarationsOf(node).at(0);
      return first && first.type !== Kind.Alias && first.type !== Kind.Intrinsic ? first : declaration;
    }
    if (type !== Kind.Function) return declaration;
    /** @type {Declaration[]} */
    const all = getScopeForNode(node)?.lookUpSymbol(node.name.value)?.getDeclarations() ?? [];
    const previous = all[all.indexOf(declaration) - 1];
    const continues = previous && (hasDecorator(previous, ["overload"]) || hasDecorator(declaration, ["setter", "getter", "deleter"]));
    return continues && previous.type === Kind.Function ? this.canonical(previous) : declaration;
  }

  /**
   * Returns the code that a declaration in a stub describes, if that lies beside the stub.
   * @param {Declaration} declaration
   * @returns {Declaration}
   */
  behindStub(declaration) {
    if (!declaration.path.endsWith(".pyi")) return declaration;
    const path = declaration.path.slice(0, -1);
    let node = this.program.getBoundSourceFile(path)?.getParseResults()?.parseTree;
    if (!node) return declaration;
    if (declaration.type === Kind.Alias) return { ...declaration, path };
    let found;
    for (const name of qualifiedName(declaration)) {
      found = node && getScope(node)?.lookUpSymbol(name)?.getDeclarations()[0];
      node = found?.node;
    }
    const [code] = found ? this.resolve(found) : [];
    return code ? this.canonical(code) : declaration;
  }
}

/**
 * Returns a declaration's name after those of the classes and functions around it.
 * @param {Declaration} declaration
 * @returns {string[]}
 */
function qualifiedName(declaration) {
  const names = [nameOf(declaration).value ?? ""];
  for (let node = declaration.node.parent; node; node = node.parent) {
    if (node.nodeType === NodeType.Class || node.nodeType === NodeType.Function) names.unshift(node.name.value);
  }
  return names;
}

/**
 * @param {Declaration} declaration
 * @param {string[]} names
 */
function hasDecorator({ node }, names) {
  return (node?.decorators ?? []).some((/** @type {Node} */ { expression }) => names.includes((expression.memberName ?? expression).value));
}

module.exports = { Kind, NodeType, Targets, isDefinitionStatement, nameOf, qualifiedName };
