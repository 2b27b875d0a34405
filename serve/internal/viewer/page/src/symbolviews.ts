// The views whose nodes are symbols.

import type { Answers } from "./answers";
import type { Answer, Row } from "./data";
import { type Filters, symbolTraits } from "./filters";
import type { Link, Model, Sym } from "./model";
import { connect, farItem, type Item, type Scene, symbolItem } from "./scene";
import { count } from "./util";

/** Walks breadth first, and returns the distance of each symbol reached. */
function within(hops: number, start: Sym, next: (from: Sym) => Sym[]): Map<Sym, number> {
  const reached = new Map([[start, 0]]);
  for (const [from, distance] of reached) {
    if (distance >= hops) break;
    for (const to of next(from)) if (!reached.has(to)) reached.set(to, distance + 1);
  }
  return reached;
}

/** Returns whether an answer without rows would mean that there are none. */
export const isProven = (a: Answer): boolean => a.possible?.length === 0 && !a.unproven;

/** Draws the symbols of other repositories among some rows, each with an arrow to what it uses, or from the symbol that calls it. */
function addFar(scene: Scene, symbol: Sym, rows: Row[], called = false): void {
  const byKey = new Map<number | undefined, Item>(scene.items.map((item) => [item.symbol?.key, item]));
  const centre = byKey.get(symbol.key);
  for (const { far, symbol: key, via, distance = 1, confidence = 0 } of rows) {
    if (!far || !centre || byKey.has(key)) continue;
    const [item, other] = [farItem(far, distance), (via && byKey.get(via)) || centre];
    byKey.set(key, item);
    scene.items.push(item);
    scene.edges.push({ from: called ? other : item, to: called ? item : other, weight: 1, confidence });
  }
}

export class SymbolViews {
  constructor(
    private readonly model: Model,
    private readonly answers: Answers,
    private readonly filters: Filters,
  ) {}

  private scene(title: string, note: string, layout: string, distances: [Sym, number][], links: Link<Sym>[]): Scene {
    const items = new Map(distances.map(([s, distance]) => [s, { ...symbolItem(this.model, s), distance }]));
    return { title, note, layout, items: [...items.values()], edges: connect(links, (s) => items.get(s)) };
  }

  private among(symbols: Sym[], further: Link<Sym>[] = []): Link<Sym>[] {
    const shown = new Set(symbols);
    const links = [...symbols.flatMap((s) => s.outgoing), ...further];
    return this.filters.links(links.filter((l) => shown.has(l.from) && shown.has(l.to) && l.from !== l.to));
  }

  /** Returns a row for each symbol of another repository that passes the filters. */
  private far({ rows = [] }: Answer): Row[] {
    const each = new Map(rows.filter((row) => row.far).map((row) => [row.symbol, row]));
    return this.filters.keep([...each.values()], "symbol", ({ far, confidence = 0 }) => ({
      paths: [far?.path ?? ""],
      test: far?.test ?? false,
      kind: far?.kind,
      confidence,
    }));
  }

  async file({ file }: Sym, fields: boolean): Promise<Scene> {
    const all = (await this.model.symbols()).byFile.get(file) ?? [];
    const drawn = all.filter((s) => s.kind !== "file" && (s.kind !== "field" || fields));
    const own = this.filters.keep(fields || drawn.length ? drawn : all.slice(1), "symbol", ({ kind }) => ({ kind }));
    const note = `${file.language}, ${count(file.lines, "line")}, ${file.precise ? "resolved by its compiler" : "resolved by syntax"}.`;
    const scene = this.scene(
      file.path,
      note,
      "force",
      own.map((s) => [s, 0]),
      this.among(own),
    );
    for (const item of scene.items) Object.assign(item, { detail: "", group: item.kind });
    return { ...scene, file };
  }

  async hotspots(): Promise<Scene> {
    const [{ hotspots = [], method }, { byKey }] = await Promise.all([this.model.findings(), this.model.symbols()]);
    const shown = this.filters.keep(
      hotspots.flatMap((spot) => byKey.get(spot.symbol) ?? []),
      "symbol",
      symbolTraits,
    );
    return this.scene(
      "Hotspots",
      `Ranked by ${method.replaceAll("`", "")}.`,
      "force",
      shown.map((s) => [s, 0]),
      this.among(shown),
    );
  }

  async symbol(symbol: Sym): Promise<Scene> {
    const [relatives, { byKey }] = await Promise.all([this.answers.relatives(symbol), this.model.symbols()]);
    // Some callers do not name it.
    const naming = new Set(symbol.incoming.map((l) => l.from));
    const unnamed = (relatives.callers.rows ?? []).flatMap(({ symbol: key = 0, confidence = 0 }) => {
      const from = byKey.get(key);
      return from && !naming.has(from) ? [{ from, to: symbol, weight: 1, confidence }] : [];
    });
    const hops = this.filters.hops(1);
    const around = (trusts: (l: Link<Sym>) => boolean): Map<Sym, number> => {
      const users = within(hops, symbol, (s) =>
        [...s.incoming, ...(s === symbol ? unnamed : [])].filter(trusts).map((l) => l.from),
      );
      const used = within(hops, symbol, (s) => s.outgoing.filter(trusts).map((l) => l.to));
      const members = symbol.members.map((m): [Sym, number] => [m, 1]);
      return new Map([...users, ...used, ...members].filter(([s]) => s !== symbol).sort((a, b) => b[1] - a[1]));
    };
    const trusted = around(({ confidence }) => this.filters.passes({ confidence }));
    const shown = this.filters.keep([...around(() => true).keys()], "symbol", (s) => ({
      ...symbolTraits(s),
      confidence: trusted.has(s) ? 0 : Infinity,
    }));
    const distances = [...shown, symbol].map((s): [Sym, number] => [s, trusted.get(s) ?? 0]);
    const note = `${symbol.kind} at ${symbol.file.path}:${symbol.start}`;
    const scene = this.scene(symbol.name, note, "layered", distances, this.among([...shown, symbol], unnamed));
    addFar(scene, symbol, this.far(relatives.callers));
    addFar(scene, symbol, this.far(relatives.callees), true);
    return { ...scene, symbol, file: symbol.file, relatives };
  }

  async impact(symbol: Sym): Promise<Scene> {
    const hops = this.filters.hops(3);
    const [answer, { byKey }] = await Promise.all([this.answers.impact(symbol, hops), this.model.symbols()]);
    const found = (answer.rows ?? []).flatMap((row) => {
      const s = byKey.get(row.symbol ?? 0);
      return s ? [{ ...row, s, confidence: row.confidence ?? 0 }] : [];
    });
    const shown = this.filters.keep(found, "symbol", ({ s, confidence }) => ({ ...symbolTraits(s), confidence }));
    const reached = new Set(found.map((r) => r.symbol));
    // The one node stands for all that is declared in it.
    const links = shown.map(({ s, via, confidence }) => ({
      from: s,
      to: (reached.has(via) && byKey.get(via ?? 0)) || symbol,
      weight: 1,
      confidence,
    }));
    const files = count(new Set(found.map((r) => r.s.file)).size, "file");
    const known = `Within ${count(hops, "hop")}, a change to it can reach ${count(found.length, "symbol")} in ${files}`;
    const none =
      isProven(answer) && !answer.notes?.length ? "Nothing depends on it" : "Nothing is known to depend on it";
    const far = (answer.rows ?? []).filter((row) => row.far).length;
    const here = found.length ? `${known}${far ? `, and ${far} in other repositories` : ""}` : "";
    const there = far ? `A change to it can reach ${count(far, "symbol")} in other repositories` : "";
    const note = `${here || there || none}${this.model.scope}${answer.possible?.length ? "; see the possible uses too" : ""}.`;
    const distances = shown.map(({ s, distance = 1 }): [Sym, number] => [s, distance]);
    const scene = this.scene(`Impact of ${symbol.name}`, note, "layered", [[symbol, 0], ...distances], links);
    addFar(scene, symbol, this.far(answer));
    return { ...scene, symbol, file: symbol.file, answer };
  }

  async path(from: Sym, to: Sym): Promise<Scene> {
    const [answer, { byKey, byId }] = await Promise.all([this.answers.path(from, to), this.model.symbols()]);
    const rows = (answer.rows?.length ? answer.rows : answer.reverse) ?? [];
    const links = rows.flatMap(({ symbol = 0, callee = "", confidence = 0 }) => {
      const [caller, called] = [byKey.get(symbol), byId.get(callee)];
      return caller && called ? [{ from: caller, to: called, weight: 1, confidence }] : [];
    });
    const length = rows.filter((row) => row.chain === 1).length;
    const distances = links.flatMap((l, i): [Sym, number][] => [
      [l.from, i % length],
      [l.to, (i % length) + 1],
    ]);
    const none = `No call chain is known${this.model.scope}`;
    const note = answer.rows?.length
      ? `The shortest call chains have ${count(length, "hop")}.`
      : `${none}${length ? ", but there is one the other way" : ", either way"}.`;
    const scene = this.scene(
      `${from.name} → ${to.name}`,
      note,
      "layered",
      length
        ? distances
        : [
            [from, 0],
            [to, 1],
          ],
      links,
    );
    return { ...scene, symbol: from, file: from.file, answer };
  }
}
