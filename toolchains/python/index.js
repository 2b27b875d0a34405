// Runs scip-python's analyser on a plan that cg made: node index.js PLAN REPO OUTPUT
// Types are evaluated only as names need them, where scip-python's own command
// checks every file twice first. No configuration of the repository is read.
"use strict";

const fs = require("node:fs");
const path = require("node:path");
const { version } = require("@sourcegraph/scip-python/package.json");
const { moduleWith } = require("./bundle");
const { Layout } = require("./layout");
const { createProgram } = require("./program");
const { indexFile } = require("./document");

const { scip } = moduleWith("scip");

const [planFile, repo, outputFile] = process.argv.slice(2);
/** @type {import("./program").Plan} */
const plan = JSON.parse(fs.readFileSync(planFile, "utf8"));
const root = fs.realpathSync(repo);
const layout = new Layout(root, plan.installed);
const program = createProgram(plan, layout);

// Pyright keeps its types in one Map, which cannot pass 2^24 entries. Starting
// afresh at a fixed count also bounds memory, the same way on every machine.
const maxCachedTypes = 2_000_000;

const output = fs.openSync(outputFile, "w");
const write = (/** @type {object} */ part) => fs.writeFileSync(output, new scip.Index(part).serializeBinary());
write({
  metadata: new scip.Metadata({
    project_root: "file:///",
    text_document_encoding: scip.TextEncoding.UTF8,
    tool_info: new scip.ToolInfo({ name: "scip-python", version }),
  }),
});
for (const source of plan.sources) {
  const documents = [];
  try {
    documents.push(indexFile(program, layout, path.join(root, source)));
  } catch (error) {
    // The file gets no document, which cg reports.
    console.error(`${source}: ${error}`);
  }
  write({ documents });
  if (documents.length === 0 || program.evaluator.getTypeCacheEntryCount() > maxCachedTypes) program.emptyCache();
}
fs.closeSync(output);
