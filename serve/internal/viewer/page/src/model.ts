// The repository as the page knows it: parts and files at once, symbols when first asked for.

import { type Change, type File, LinkKind, load, type Overview, type SymbolGraph, type SymbolRecord } from "./data";
import { baseName, groupBy } from "./util";

export interface Link<T> {
  from: T;
  to: T;
  weight: number;
  confidence: number;
}

export interface SymbolLink extends Link<Sym> {
  kind: LinkKind;
}

export interface Sym extends Omit<SymbolRecord, "file"> {
  id: string;
  file: File;
  members: Sym[];
  incoming: SymbolLink[];
  outgoing: SymbolLink[];
}

export interface Symbols {
  byKey: Map<number, Sym>;
  byId: Map<string, Sym>;
  byFile: Map<File, Sym[]>;
}

export class Model {
  readonly files: File[];
  readonly byPath: Map<string, File>;
  readonly parts: Map<string, File[]>;
  readonly dependencies: Link<File>[];
  readonly surprises: Link<File>[];
  readonly changes: Map<string, Change>;
  readonly scope: string; // follows a count that an excerpt may have cut
  private readonly byKey: Map<number, File>;
  private loading?: Promise<Symbols>;

  constructor(readonly overview: Overview) {
    this.scope = overview.around ? " in this excerpt" : "";
    this.files = overview.files ?? [];
    this.byKey = new Map(this.files.map((f) => [f.key, f]));
    this.byPath = new Map(this.files.map((f) => [f.path, f]));
    this.parts = groupBy(this.files, (f) => this.partOf(f));
    this.changes = new Map(overview.changes?.map((c) => [c.id, c]));
    this.dependencies = (overview.dependencies ?? []).flatMap(([a, b, weight, confidence]) => {
      const [from, to] = [this.byKey.get(a), this.byKey.get(b)];
      return from && to ? [{ from, to, weight, confidence }] : [];
    });
    this.surprises = (overview.surprises ?? []).flatMap((tie) =>
      this.dependencies.filter((d) => d.from.key === tie.from && d.to.key === tie.to),
    );
  }

  partOf(file: File): string {
    return this.overview.communities?.[file.community - 1]?.name ?? "other files";
  }

  symbols(): Promise<Symbols> {
    return (this.loading ??= load<SymbolGraph>("symbols").then((graph) => this.join(graph)));
  }

  private join(graph: SymbolGraph): Symbols {
    const byKey = new Map<number, Sym>();
    for (const s of graph.symbols ?? []) {
      const file = this.byKey.get(s.file);
      if (!file) continue;
      const id = s.name ? `${file.path}::${s.name}${s.namesake ? `~${s.namesake}` : ""}` : file.path;
      byKey.set(s.key, { ...s, id, file, name: s.name || baseName(id), members: [], incoming: [], outgoing: [] });
    }
    const all = [...byKey.values()];
    for (const s of all) byKey.get(s.parent)?.members.push(s);
    for (const [a, b, kind, confidence, weight] of graph.links ?? []) {
      const [from, to] = [byKey.get(a), byKey.get(b)];
      if (!from || !to) continue;
      const link = { from, to, kind, confidence, weight };
      from.outgoing.push(link);
      to.incoming.push(link);
    }
    return { byKey, byId: new Map(all.map((s) => [s.id, s])), byFile: groupBy(all, (s) => s.file) };
  }
}

/** Returns a symbol and all that is declared in it. */
export function contents(s: Sym): Sym[] {
  const all = new Set([s]);
  for (const outer of all) for (const member of outer.members) all.add(member);
  return [...all];
}

export function isCall(link: SymbolLink): boolean {
  return link.kind === LinkKind.Calls || link.kind === LinkKind.CallsExactly;
}

/** Returns the calls that name a symbol, and those that may dispatch to it. */
export function callers(s: Sym): SymbolLink[] {
  const through = s.incoming
    .filter((l) => l.kind === LinkKind.LeadsTo)
    .flatMap((above) =>
      above.from.incoming
        .filter((l) => l.kind === LinkKind.Calls)
        .map((l) => ({ ...l, to: s, confidence: Math.max(l.confidence, above.confidence) })),
    );
  return [...s.incoming.filter(isCall), ...through];
}

/** Walks breadth first, and returns for each thing reached its distance and the one before it. */
export function walk<T>(seeds: T[], hops: number, next: (from: T) => T[]): Map<T, { distance: number; via?: T }> {
  const reached = new Map<T, { distance: number; via?: T }>(seeds.map((s) => [s, { distance: 0 }]));
  for (const [via, { distance }] of reached) {
    if (distance >= hops) break;
    for (const to of next(via)) if (!reached.has(to)) reached.set(to, { distance: distance + 1, via });
  }
  return reached;
}
