// Walks a standalone page's steps to all that depends on some symbols, in the order of reach.Impact.

import type { Far } from "./data";
import type { Records, Step, Unit } from "./records";

export interface Reached {
  symbol: number;
  distance: number;
  via: number;
  reason: string;
  confidence: number;
  cut?: boolean;
  far?: Far;
}

const inferred = 2;

/** Returns whether a way to a symbol says more than one that was found before it. */
function isBetter({ reason, confidence }: Reached, old: Reached): boolean {
  if (reason !== "imports" && (confidence < old.confidence || old.reason === "imports")) return true;
  return confidence === old.confidence && reason === "calls" && old.reason !== reason;
}

class Walk {
  readonly seen: Set<number>;
  private readonly shaped = new Set<number>();

  constructor(
    private readonly records: Records,
    private readonly isFile: (key: number) => boolean,
    seeds: number[],
  ) {
    this.seen = new Set(seeds);
  }

  /** Returns the steps from some symbols, in parts. */
  async stepsFrom(level: Reached[]): Promise<[Reached, Step[]][]> {
    const [unwritten, written]: [[Reached, Step[]][], [Reached, Step[]][]] = [[], []];
    for (const from of level) {
      if (this.isFile(from.symbol) && from.reason === "imports") continue;
      const own = await this.records.of(from.symbol);
      const routes = own.routes && !(await this.records.of(from.via)).routed ? own.routes : [];
      const steps = [...routes, ...(own.unwritten?.[from.reason] ?? own.unwritten?.[""] ?? [])];
      if (own.shapeable && (from.distance ? this.shaped.has(from.via) : own.shaped)) this.shaped.add(from.symbol);
      if (own.shapes && this.shaped.has(from.symbol)) {
        this.shaped.add(own.shapes);
        steps.push({ symbol: own.shapes, reason: "holds" });
      }
      for (const part of await this.records.parts(steps)) unwritten.push([from, part]);
      for (const part of await this.records.parts(own.written)) written.push([from, part]);
    }
    const order = ([from, [step]]: [Reached, Step[]]): number => (step?.named ? step.named + 0.5 : from.symbol);
    return [...unwritten, ...written.sort((a, b) => order(a) - order(b))];
  }

  async next(level: Reached[]): Promise<Reached[]> {
    const [found, followed] = [new Map<number, Reached>(), new Map<Step[], number>()];
    for (const [from, part] of await this.stepsFrom(level)) {
      if ((followed.get(part) ?? Infinity) <= from.confidence) continue;
      followed.set(part, from.confidence);
      for (const { symbol, reason = "", confidence = 0, far } of part) {
        const way = {
          symbol,
          reason,
          far,
          via: from.symbol,
          distance: from.distance + 1,
          confidence: Math.max(confidence, from.confidence),
        };
        const old = found.get(symbol);
        if (!this.seen.has(symbol) && (!old || isBetter(way, old))) found.set(symbol, way);
      }
    }
    for (const key of found.keys()) this.seen.add(key);
    return [...found.values()].sort((a, b) => a.symbol - b.symbol);
  }

  /** Returns the files and tests that load the seeds which run on loading. */
  async loaders(seeds: number[], depth: number): Promise<Reached[]> {
    const starts: number[] = [];
    for (const key of seeds) if ((await this.records.of(key)).loaded) starts.push(key);
    if (!starts.length) return [];
    const { byKey } = await this.records.model.symbols();
    const unitOf = new Map((await this.records.units()).flatMap((unit) => unit.files.map((file) => [file, unit])));
    const loaded = new Map<Unit | undefined, { via: number; distance: number }>();
    for (const via of starts) {
      const unit = unitOf.get(byKey.get(via)?.file.key ?? 0);
      if (!loaded.has(unit)) loaded.set(unit, { via, distance: 1 });
    }
    const found: Reached[] = [];
    const add = (symbol: number, via: number, distance: number): void => {
      if (!symbol || distance > depth || this.seen.has(symbol)) return;
      this.seen.add(symbol);
      found.push({ symbol, via, distance, reason: "loads", confidence: inferred });
    };
    for (const [unit, { via, distance }] of loaded) {
      for (const test of unit?.tests ?? []) add(test, via, Math.max(distance - 1, 1));
      for (const [file, symbol] of unit?.loaders ?? []) {
        if (loaded.has(unitOf.get(file))) continue;
        loaded.set(unitOf.get(file), { via, distance: distance + 1 });
        add(symbol, via, distance);
      }
    }
    return found;
  }
}

export async function impact(records: Records, seeds: number[], depth: number): Promise<Reached[]> {
  const { byKey } = await records.model.symbols();
  const isFile = (key: number): boolean => byKey.get(key)?.kind === "file";
  const [walk, levels] = [new Walk(records, isFile, seeds), [] as Reached[][]];
  let level = seeds.map((symbol): Reached => ({ symbol, distance: 0, via: 0, reason: "is the target", confidence: 0 }));
  while (level.length && levels.length < depth) levels.push((level = await walk.next(level)));
  for (const [from, part] of await walk.stepsFrom(level)) {
    from.cut ||= part.some((step) => step.reason !== "imports" && !walk.seen.has(step.symbol));
  }
  const found = [...levels, await walk.loaders(seeds, depth)].flat();
  const inTests = (r: Reached): number => Number(byKey.get(r.symbol)?.file.test ?? false);
  found.sort((a, b) => a.distance - b.distance || inTests(a) - inTests(b) || a.symbol - b.symbol);
  // An import says nothing new of a file whose code is listed.
  const listed = new Set(found.filter((r) => !isFile(r.symbol)).map((r) => byKey.get(r.symbol)?.file));
  return found.filter(
    (r) => !(isFile(r.symbol) && ["imports", "loads"].includes(r.reason) && listed.has(byKey.get(r.symbol)?.file)),
  );
}
