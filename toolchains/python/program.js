// Builds the Pyright program of a unit.
"use strict";

const path = require("node:path");
const { moduleWith } = require("./bundle");

const { Program } = moduleWith("Program");
const { ConfigOptions, ExecutionEnvironment } = moduleWith("ConfigOptions");
const { ImportResolver } = moduleWith("ImportResolver");
const { NoAccessHost } = moduleWith("NoAccessHost");
const { NullConsole } = moduleWith("NullConsole");
const { PyrightFileSystem } = moduleWith("PyrightFileSystem");
const { createFromRealFileSystem } = moduleWith("createFromRealFileSystem");

/**
 * @typedef {object} Plan Paths are relative to the repository's root.
 * @property {string[]} sources the files that get a document
 * @property {Record<string, Record<string, string[]>>} imports file, top-level name, the folders that hold it
 */

const python312 = 0x030c; // the newest that this Pyright parses

/**
 * Returns a path as a plan or a document has it, or undefined if it is outside the repository.
 * @param {string} root
 * @param {string} file
 */
function relativePath(root, file) {
  return file.startsWith(root + path.sep) ? file.slice(root.length + 1).replaceAll(path.sep, "/") : undefined;
}

/**
 * @param {Plan} plan
 * @param {string} root the repository's folder
 */
function createProgram(plan, root) {
  const config = new ConfigOptions(root, "basic");
  // No platform is set, so that the code for every one is reachable.
  Object.assign(config, { defaultPythonVersion: python312, useLibraryCodeForTypes: true });

  // NoAccessHost starts no interpreter, so nothing installed on the machine is seen or run.
  const resolver = new ImportResolver(new PyrightFileSystem(createFromRealFileSystem()), config, new NoAccessHost());
  const resolveImport = resolver.resolveImport.bind(resolver);
  /** @type {(file: string, environment: unknown, name: {leadingDots: number, nameParts: string[]}) => unknown} */
  resolver.resolveImport = (file, environment, name) => {
    if (name.leadingDots > 0) return resolveImport(file, environment, name);
    const known = plan.imports[relativePath(root, file) ?? ""] ?? {};
    const [top] = name.nameParts;
    const [first = "", ...others] = Object.hasOwn(known, top) ? known[top].map((dir) => path.join(root, dir)) : [];
    // The strict look-up does not go on to guess among the folders above the file.
    const searchPath = new ExecutionEnvironment(first, python312, undefined, others);
    return resolver._resolveImportStrict(name.nameParts.join("."), file, searchPath, name, []);
  };

  const program = new Program(resolver, config, new NullConsole());
  program.setTrackedFiles(Object.keys(plan.imports).map((file) => path.join(root, file)));
  return program;
}

module.exports = { createProgram, relativePath };
