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
 * @property {Record<string, string[]>} offered top-level name, the folders that hold it for a dependency that imports it
 * @property {Record<string, string>} installed folder, the site-packages that serves it, which only the host runtime has
 */

/** @typedef {import("./layout").Layout} Layout */

const python312 = 0x030c; // the newest that this Pyright parses

/**
 * Returns the disk as Pyright sees it: a link that leaves site-packages leads nowhere.
 * @param {Layout} layout
 */
function confinedDisk(layout) {
  const disk = createFromRealFileSystem();
  for (const method of ["existsSync", "statSync", "readFileSync", "readdirSync", "readdirEntriesSync"]) {
    const read = disk[method].bind(disk);
    disk[method] = (/** @type {string} */ file, /** @type {unknown[]} */ ...rest) => read(layout.escapes(file) ? "" : file, ...rest);
  }
  return new PyrightFileSystem(disk);
}

/**
 * @param {Plan} plan
 * @param {Layout} layout
 */
function createProgram(plan, layout) {
  const { root } = layout;
  const config = new ConfigOptions(root, "basic");
  // No platform is set, so that the code for every one is reachable.
  Object.assign(config, { defaultPythonVersion: python312, useLibraryCodeForTypes: true });

  // NoAccessHost starts no interpreter, so nothing outside the tree is seen, and no .pth file is read.
  const resolver = new ImportResolver(confinedDisk(layout), config, new NoAccessHost());
  const resolveImport = resolver.resolveImport.bind(resolver);
  /** @type {(file: string, environment: unknown, name: {leadingDots: number, nameParts: string[]}) => unknown} */
  resolver.resolveImport = (file, environment, name) => {
    if (name.leadingDots > 0) return resolveImport(file, environment, name);
    const known = layout.installed(file) ? plan.offered : (plan.imports[layout.own(file) ?? ""] ?? {});
    const [top] = name.nameParts;
    const lookIn = (/** @type {string[]} */ [first = "", ...others]) => {
      // The strict look-up does not go on to guess among the folders above the file.
      const searchPath = new ExecutionEnvironment(first, python312, undefined, others);
      return resolver._resolveImportStrict(name.nameParts.join("."), file, searchPath, name, []);
    };
    // What is installed comes last, so a copy of the repository there cannot hide its sources.
    const found = lookIn(Object.hasOwn(known, top) ? known[top].map((dir) => path.join(root, dir)) : []);
    const site = layout.siteFor(file);
    return found.isImportFound || !site ? found : lookIn([site]);
  };

  const program = new Program(resolver, config, new NullConsole());
  program.setTrackedFiles(Object.keys(plan.imports).map((file) => path.join(root, file)));
  return program;
}

module.exports = { createProgram };
