// A lens gives each node a number, which colours it and decides which nodes are kept.

import type { File } from "./data";
import type { Model } from "./model";
import type { Item } from "./scene";
import { most, sum } from "./util";

export interface Lens {
  name: string;
  means: string;
  value: (item: Item, model: Model) => number;
}

const total = (item: Item, of: (f: File) => number): number => sum(item.files, of);
const highest = (item: Item, of: (f: File) => number): number => most(item.files, of);

export const lenses = new Map<string, Lens>(
  Object.entries({
    pagerank: {
      name: "PageRank",
      means: "how much leans on it; the mean symbol has 1",
      value: (i) => (i.symbol?.rank ?? total(i, (f) => f.rank)) / 100,
    },
    betweenness: {
      name: "betweenness",
      means: "% of shortest paths that lead through the file",
      value: (i) => highest(i, (f) => f.betweenness) / 100,
    },
    cycles: {
      name: "cycles",
      means: "files in a cycle of files or packages",
      value: (i) => total(i, (f) => Number(f.cyclic)),
    },
    layers: { name: "layers", means: "longest chain of files under it", value: (i) => highest(i, (f) => f.layer) },
    coupling: {
      name: "coupling",
      means: "files that a file uses or is used by",
      value: (i) => highest(i, (f) => f.in + f.out),
    },
    core: { name: "k-core", means: "depth in the densely tied core", value: (i) => highest(i, (f) => f.core) },
    dead: {
      name: "dead code",
      means: "symbols that nothing reaches",
      value: (i) => (i.symbol ? Number(i.symbol.dead ?? false) : total(i, (f) => f.dead)),
    },
    hotspots: {
      name: "hotspots",
      means: "complexity × commits (complexity alone without history)",
      value: (i) => highest(i, (f) => (i.symbol ? (i.symbol.complexity ?? 0) : f.complexity) * Math.max(f.churn, 1)),
    },
    coverage: {
      name: "precise coverage",
      means: "% of files that a compiler resolved",
      value: (i) => (100 * total(i, (f) => Number(f.precise))) / i.files.length,
    },
    changes: {
      name: "changes",
      means: "what differs from the base",
      value: (i, { changes }) => (i.symbol ? Number(changes.has(i.id)) : total(i, (f) => Number(changes.has(f.path)))),
    },
  } satisfies Record<string, Lens>),
);

export const format = (value: number): string =>
  value.toLocaleString("en", { maximumFractionDigits: value < 10 ? 1 : 0 });
