// Opens scip-python's bundle, which exports nothing and starts its command line when loaded.
"use strict";

const fs = require("node:fs");
const path = require("node:path");
const vm = require("node:vm");
const { createRequire } = require("node:module");

const main = require.resolve("@sourcegraph/scip-python/dist/scip-python.js");
const start = "r.x()})();";
const expose = "r.e(736),r.e(194),module.exports=r})();";

const parts = fs.readFileSync(main, "utf8").split(start);
if (parts.length !== 2) throw new Error(`${main} is not the pinned version of scip-python`);

// Pyright finds its copy of typeshed by this.
Object.assign(globalThis, { __rootDirectory: path.dirname(main) + path.sep });

/** @type {{exports: any}} */
const bundle = { exports: undefined };
vm.compileFunction(parts.join(expose), ["module", "require"], { filename: main })(bundle, createRequire(main));

/**
 * Returns the one module of the bundle that defines an export. The bundle has no types.
 * @param {string} name
 * @returns {any}
 */
function moduleWith(name) {
  const assignment = new RegExp(`\\bt\\.${name}=`);
  const ids = Object.keys(bundle.exports.m).filter((id) => assignment.test(String(bundle.exports.m[id])));
  const found = ids.map((id) => bundle.exports(id)).filter((exports) => name in exports);
  if (found.length === 0) throw new Error(`scip-python has no module that exports ${name}`);
  return found[0];
}

module.exports = { moduleWith };
