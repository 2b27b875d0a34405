// A scene is what one view draws. This file makes its nodes, and thins it to what can be read.

import type { Answer, Change, Cycle, Far, File, Relatives, Tie, TieUses } from "./data";
import type { Link, Model, Sym } from "./model";
import { positive, type State } from "./state";
import { baseName, count, folderOf, groupBy, sum } from "./util";

export interface Item {
  id: string;
  kind: string;
  label: string;
  detail: string;
  part: string;
  group: string; // for the grouped layout
  size: number;
  files: File[];
  symbol?: Sym;
  opens: Partial<State>;
  distance?: number; // from what the view is about; the nearest are kept first
  outside?: boolean; // only there to show what the rest is tied to
}

export interface Edge extends Link<Item> {
  cut?: boolean; // to break a cycle
  opens?: Partial<State>;
}

export interface Scene {
  title: string;
  note: string;
  items: Item[];
  edges: Edge[];
  layout: string; // that suits it
  file?: File;
  symbol?: Sym;
  relatives?: Relatives; // of that symbol
  answer?: Answer; // that it draws
  changes?: Change[]; // these two as far as they pass the filters
  cycles?: Cycle[];
  legend?: string;
  ties?: Tie[]; // between repositories
  uses?: TieUses; // of its one tie
}

export function partItem(model: Model, name: string, files: File[]): Item {
  const home = model.overview.communities?.find((c) => c.name === name);
  return {
    ...{ id: `part:${name}`, kind: "part", label: name, detail: count(files.length, "file"), part: name },
    ...{ group: folderOf(home?.folder ?? ""), size: sum(files, (f) => f.lines), files },
    opens: { view: "part", at: name },
  };
}

export function fileItem(model: Model, file: File): Item {
  const folder = folderOf(file.path);
  return {
    ...{ id: file.path, kind: "file", label: baseName(file.path), detail: folder === "." ? "" : folder },
    ...{ part: model.partOf(file), group: folder, size: file.rank || file.lines, files: [file] },
    opens: { view: "file", at: file.path },
  };
}

export function opening(s: Pick<Sym, "id" | "kind">, line?: number): Partial<State> {
  return { view: s.kind === "file" ? "file" : "symbol", at: s.id, line: String(line ?? "") };
}

export const entering = (far: Far, line?: number): Partial<State> => ({ ...opening(far, line), repo: far.repo });

export function farItem(far: Far, distance: number): Item {
  const [repository = ""] = far.path.split("/");
  return {
    ...{ id: `${repository}/${far.id}`, kind: far.kind, label: `${repository} ${far.name}`, detail: far.path },
    ...{ part: repository, group: repository, size: 0, files: [], opens: entering(far), distance, outside: true },
  };
}

export function symbolItem(model: Model, symbol: Sym): Item {
  const { id, kind, name, file, rank } = symbol;
  return {
    ...{ id, kind, label: name, detail: baseName(file.path), part: model.partOf(file), group: file.path },
    ...{ size: rank || 1, files: [file], symbol, opens: opening(symbol) },
  };
}

/** Merges the links between the same two items, and drops those with an end that has none. */
export function connect<T>(links: Link<T>[], itemOf: (end: T) => Item | undefined): Edge[] {
  const edges = new Map<string, Edge>();
  for (const { weight, confidence, ...ends } of links) {
    const [from, to] = [itemOf(ends.from), itemOf(ends.to)];
    if (!from || !to || from === to) continue;
    const key = `${from.id}\0${to.id}`;
    const edge = edges.get(key) ?? { from, to, weight: 0, confidence };
    edge.weight += weight;
    edge.confidence = Math.min(edge.confidence, confidence);
    edges.set(key, edge);
  }
  return [...edges.values()];
}

/** A scene as it is drawn, and the items that found no room in it. */
export interface DrawnScene extends Scene {
  undrawn: Item[];
}

/** Keeps the nearest and highest-scoring items, and each one's strongest links. */
export function limitScene(whole: Scene, state: State, score: (item: Item) => number): DrawnScene {
  const room = Math.min(positive(state.nodes, 40), 500);
  const own = whole.items
    .filter((i) => !i.outside)
    .sort((a, b) => (a.distance ?? 0) - (b.distance ?? 0) || score(b) - score(a) || b.size - a.size);
  // Items from outside come strongest first, and may claim a third of the room.
  const outside = whole.items.filter((i) => i.outside);
  const items = own.splice(0, room - Math.min(outside.length, Math.floor(room / 3)));
  items.push(...outside.splice(0, room - items.length));
  const scene = { ...whole, undrawn: [...own, ...outside] };
  const shown = new Set(items);
  let edges = scene.edges.filter((e) => shown.has(e.from) && shown.has(e.to));
  if (scene.answer) return { ...scene, items, edges };
  edges = edges.filter((e) => e.weight >= positive(state.weight, 1)).sort((a, b) => b.weight - a.weight);
  if (state.links === "all") return { ...scene, items, edges };
  // Two links are enough to show where an item from outside is tied.
  const ties = groupBy(edges, (e) => [e.from, e.to].find((end) => end.outside));
  edges = edges.filter((e) => [e.from, e.to].every((end) => !end.outside || ties.get(end)?.slice(0, 2).includes(e)));
  // In a view about one symbol, only the links that lead a step towards it or away from it tell anything.
  if (scene.symbol) edges = edges.filter((e) => e.from.distance !== e.to.distance);
  // The ties are what a view of repositories is for, so it bears more of them.
  if (edges.length <= (scene.ties ? 4 : 1.5) * items.length) return { ...scene, items, edges };
  const strongest = (end: "from" | "to", n: number): Edge[] =>
    [...groupBy(edges, (e) => e[end]).values()].flatMap((own) => own.slice(0, n));
  return {
    ...scene,
    items,
    edges: [
      ...new Set([
        ...strongest("from", items.length > 25 ? 1 : 2),
        ...strongest("to", 1),
        ...edges.filter((e) => e.cut),
      ]),
    ],
  };
}
