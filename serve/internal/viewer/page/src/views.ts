// Each view turns the model and the state into a scene.

import { confidences, type File } from "./data";
import { contents, type Link, type Model, type Sym, walk } from "./model";
import { connect, fileItem, type Item, partItem, type Scene, symbolItem } from "./scene";
import { positive, type State } from "./state";
import { count, groupBy, sum } from "./util";

const neighbouringParts = 6;

export class Views {
  private readonly folder: string;
  private readonly leastCertain: number;

  constructor(
    private readonly model: Model,
    private readonly state: State,
  ) {
    this.folder = state.folder
      .trim()
      .replaceAll("\\", "/")
      .replace(/^\.?\/+|^\.$|\/+$/g, "")
      .toLowerCase();
    const level = confidences.indexOf(state.confidence);
    this.leastCertain = level < 0 ? Infinity : level;
  }

  async scene(): Promise<Scene> {
    const { view, at, to } = this.state;
    switch (view) {
      case "part":
        return this.part(at);
      case "files":
        return this.files("All files", this.model.files.filter(this.admitsFile));
      case "surprises":
        return this.surprises();
      case "changes":
        return this.changes();
      case "file":
        return this.file(await this.find(at));
      case "symbol":
        return this.symbol(await this.find(at));
      case "impact":
        return this.impact(await this.find(at));
      case "path":
        return this.path(await this.find(at), await this.find(to));
      default:
        return this.parts();
    }
  }

  private readonly admitsFile = (f: File): boolean =>
    (this.state.tests === "show" || f.test === (this.state.tests === "only")) && this.inFolder(f);

  private inFolder(f: File): boolean {
    return !this.folder || `${f.path.toLowerCase()}/`.startsWith(`${this.folder}/`);
  }

  private readonly admitsKind = (s: Sym): boolean => this.state.kind === "any" || s.kind === this.state.kind;
  private readonly admits = (s: Sym): boolean =>
    this.admitsFile(s.test ? { ...s.file, test: true } : s.file) && this.admitsKind(s);
  private readonly trusts = (l: Link<unknown>): boolean => l.confidence <= this.leastCertain;
  private readonly users = (s: Sym): Sym[] => s.incoming.filter(this.trusts).map((l) => l.from);
  private readonly used = (s: Sym): Sym[] => s.outgoing.filter(this.trusts).map((l) => l.to);

  private async find(id: string): Promise<Sym> {
    const symbol = (await this.model.symbols()).byId.get(id);
    if (!symbol) throw new Error(`This graph has no “${id}”${this.model.scope}. Press / to search.`);
    return symbol;
  }

  private partItems(): Map<string, Item> {
    const parts = groupBy(this.model.files.filter(this.admitsFile), (f) => this.model.partOf(f));
    return new Map([...parts].map(([name, files]) => [name, partItem(this.model, name, files)]));
  }

  private dependencies(): Link<File>[] {
    return this.model.dependencies.filter((d) => this.trusts(d) && this.admitsFile(d.from) && this.admitsFile(d.to));
  }

  private parts(): Scene {
    const [parts, title] = [this.partItems(), this.model.overview.name];
    const files = [...parts.values()].flatMap((p) => p.files);
    if (parts.size < 2) return this.files(title, files);
    const edges = connect(this.dependencies(), (f) => parts.get(this.model.partOf(f)));
    const note = `${count(parts.size, "part")}, ${extent(files)}. An arrow points at what is used. Click a part to open it.`;
    return { title, note, items: [...parts.values()], edges, layout: "force" };
  }

  private files(title: string, files: File[], links = this.dependencies()): Scene {
    const items = new Map(files.map((f) => [f, fileItem(this.model, f)]));
    const edges = connect(links, (f) => items.get(f));
    return { title, note: `${extent(files)}.`, items: [...items.values()], edges, layout: "force" };
  }

  private part(name: string): Scene {
    const all = this.model.parts.get(name);
    if (!all) throw new Error(`This graph has no part “${name}”${this.model.scope}. Press / to search.`);
    const scene = this.files(name, all.filter(this.admitsFile));
    const [own, parts] = [new Map(scene.items.map((i) => [i.id, i])), this.partItems()];
    const crossing = connect(
      this.dependencies().filter((d) => own.has(d.from.path) !== own.has(d.to.path)),
      (f) => own.get(f.path) ?? parts.get(this.model.partOf(f)),
    );
    const ties = groupBy(crossing, (e) => (e.from.kind === "part" ? e.from : e.to));
    const closest = [...ties].sort(([, a], [, b]) => sum(b, (e) => e.weight) - sum(a, (e) => e.weight));
    for (const [part, edges] of closest.slice(0, neighbouringParts)) {
      scene.items.push(Object.assign(part, { outside: true, distance: 1, size: 0, group: "other parts" }));
      scene.edges.push(...edges);
    }
    return scene;
  }

  private surprises(): Scene {
    const links = this.model.surprises.filter((l) => this.trusts(l) && (this.inFolder(l.from) || this.inFolder(l.to)));
    const scene = this.files("Surprising links", [...new Set(links.flatMap((l) => [l.from, l.to]))], links);
    return { ...scene, note: `${count(links.length, "rare link")} between parts that otherwise keep apart.` };
  }

  private changes(): Scene {
    const { files, changes, overview } = this.model;
    if (!overview.compared) throw new Error("To compare, run cg ui --base with an earlier artifact.");
    const changed = files.filter((f) => changes.has(f.path));
    const scene = this.files("Changes", changed.filter(this.admitsFile));
    return { ...scene, note: `${count(changed.length, "file")} added or changed since the base.` };
  }

  private symbols(title: string, note: string, layout: string, distances: [Sym, number][]): Scene {
    const items = new Map(distances.map(([s, distance]) => [s, { ...symbolItem(this.model, s), distance }]));
    const links = distances.flatMap(([s]) => s.outgoing.filter(this.trusts));
    return { title, note, layout, items: [...items.values()], edges: connect(links, (s) => items.get(s)) };
  }

  private async file({ file }: Sym): Promise<Scene> {
    const all = (await this.model.symbols()).byFile.get(file) ?? [];
    const own = all.filter(
      (s) => s.kind !== "file" && this.admitsKind(s) && (s.kind !== "field" || this.state.kind === "field"),
    );
    const note = `${file.language}, ${count(file.lines, "line")}, ${file.precise ? "resolved by its compiler" : "resolved by syntax"}.`;
    const scene = this.symbols(
      file.path,
      note,
      "force",
      own.map((s) => [s, 0]),
    );
    for (const item of scene.items) Object.assign(item, { detail: "", group: item.kind });
    return { ...scene, file };
  }

  private reach(seeds: Sym[], hops: number, next: (s: Sym) => Sym[]): [Sym, number][] {
    return [...walk(seeds, hops, next)].map(([s, { distance }]) => [s, distance]);
  }

  private symbol(symbol: Sym): Scene {
    const hops = positive(this.state.hops, 1);
    const around = [this.users, this.used].flatMap((next) => this.reach([symbol], hops, next).slice(1));
    const members = symbol.members.map((m): [Sym, number] => [m, 1]);
    const shown = [...around, ...members].filter(([s]) => this.admits(s)).sort((a, b) => b[1] - a[1]);
    const note = `${symbol.kind} at ${symbol.file.path}:${symbol.start}`;
    return { ...this.symbols(symbol.name, note, "layered", [...shown, [symbol, 0]]), symbol, file: symbol.file };
  }

  private impact(symbol: Sym): Scene {
    const hops = positive(this.state.hops, 3);
    const seeds = new Set(contents(symbol));
    const found = this.reach([...seeds], hops, this.users).filter(([s]) => !seeds.has(s));
    const shown = found.filter(([s]) => this.admits(s));
    const files = count(new Set(found.map(([s]) => s.file)).size, "file");
    const hidden = found.length > shown.length ? ` The filters hide ${found.length - shown.length}.` : "";
    const note = `Within ${count(hops, "hop")} it is known to be used by ${count(found.length, "symbol")} in ${files}${this.model.scope}.${hidden}`;
    const scene = this.symbols(`Impact of ${symbol.name}`, note, "radial", [[symbol, 0], ...shown]);
    // The one node stands for all that is declared in it.
    const items = new Map(scene.items.map((i) => [i.symbol, i]));
    const links = shown.flatMap(([s]) => s.outgoing.filter(this.trusts));
    return { ...scene, edges: connect(links, (s) => items.get(seeds.has(s) ? symbol : s)), symbol, file: symbol.file };
  }

  private chain(from: Sym, to: Sym): Sym[] {
    const ends = new Set(contents(to));
    const reached = walk(contents(from), Infinity, this.used);
    const steps: Sym[] = [];
    for (let s = [...reached.keys()].find((r) => ends.has(r)); s; s = reached.get(s)?.via) steps.unshift(s);
    return steps;
  }

  private path(from: Sym, to: Sym): Scene {
    const forward = this.chain(from, to);
    const steps = forward.length ? forward : this.chain(to, from);
    const found = `${count(steps.length - 1, "step")}${forward.length ? "" : ", but only the other way"}.`;
    const note = steps.length ? found : `Neither is known to lead to the other${this.model.scope}.`;
    const scene = this.symbols(
      `${from.name} → ${to.name}`,
      note,
      "layered",
      (steps.length ? steps : [from, to]).map((s, i) => [s, i]),
    );
    return {
      ...scene,
      edges: scene.edges.filter((e) => e.to.distance === (e.from.distance ?? 0) + 1),
      symbol: from,
      file: from.file,
    };
  }
}

function extent(files: File[]): string {
  return `${count(files.length, "file")}, ${count(
    sum(files, (f) => f.lines),
    "line",
  )}`;
}
