// The answers of a standalone page, from the records in it.

import type { Answers } from "./answers";
import { chains, type Hop } from "./chains";
import type { Answer, Relatives, Row } from "./data";
import { impact } from "./impact";
import { type Model, ownName, type Sym } from "./model";
import { type List, Records, type Stock } from "./records";
import { targets } from "./targets";

const mostChains = 3;
const inferred = 2;
const stopsAtOthers = "a saved page does not follow calls on through other repositories; cg ui does";

/** Returns the places in one list of each symbol, as possibleuses.Of joins them. */
async function placesOf(records: Records, keys: number[], listOf: (s: Stock) => List | undefined): Promise<Row[]> {
  const [all, taken] = [new Set(keys), new Set<Row[]>()];
  const places: Row[] = [];
  for (const key of all) {
    for (const part of await records.parts(listOf(await records.of(key)))) {
      if (taken.has(part)) continue;
      taken.add(part);
      for (const row of part) if (!row.uses?.some((used) => all.has(used))) places.push(row);
    }
  }
  return places;
}

const possibleOf = (records: Records, keys: number[]): Promise<Row[]> =>
  placesOf(records, keys, (s) => s.callers.possible);

/** Returns the possible places of a walk's seeds, and of what it passed. A line may come several times. */
async function possibleOnTheWay(records: Records, seeds: number[], passed: number[]): Promise<Row[]> {
  const { byKey } = await records.model.symbols();
  const own = await possibleOf(
    records,
    seeds.filter((key) => !byKey.get(key)?.test),
  );
  const further = await Promise.all([seeds, passed].map((keys) => placesOf(records, keys, (s) => s.onTheWay)));
  return [own, ...further].flat();
}

/** Adds to an answer what it may lack. */
function admit(answer: Answer, doubts: Answer<List>, possible: Row[]): Answer {
  const lines = new Map(possible.map((row) => [`${row.file}:${row.line}`, row]));
  return {
    ...answer,
    notes: [...(answer.notes ?? []), ...(doubts.notes ?? [])],
    possible: lines.size || doubts.possible ? [...lines.values()] : undefined,
  };
}

export class Stored implements Answers {
  constructor(private readonly model: Model) {}

  async relatives(of: Sym): Promise<Relatives> {
    const records = new Records(this.model);
    const { callers, callees, references, implementations } = await records.of(of.key);
    const whole = async (a: Answer<List>): Promise<Answer> => ({
      ...a,
      rows: await records.rows(a.rows),
      possible: a.possible && (await records.rows(a.possible)),
    });
    return { callers: await whole(callers), callees: await whole(callees), references, implementations };
  }

  async impact(of: Sym, depth: number): Promise<Answer> {
    const [records, { byKey }] = [new Records(this.model), await this.model.symbols()];
    const { seeds = [of.key], doubts } = await records.of(of.key);
    const reached = await impact(records, seeds, depth);
    const possible = await possibleOnTheWay(
      records,
      seeds,
      reached.map((r) => r.symbol),
    );
    const spelled = new Set(possible.map((row) => row.spells));
    const rows = reached.flatMap((r): Row[] => {
      const [s, via] = [byKey.get(r.symbol), byKey.get(r.via)];
      const reason = `${r.reason} ${(via?.kind === "file" ? via.id : via?.name) ?? ""}`;
      if (!s) return r.far ? [{ ...r, reason }] : [];
      return [
        { ...r, reason, confidence: s.file.precise ? r.confidence : inferred, unresolved: spelled.has(ownName(s)) },
      ];
    });
    return admit({ rows, notes: rows.some((row) => row.far) ? [stopsAtOthers] : [] }, doubts, possible);
  }

  async path(from: Sym, to: Sym): Promise<Answer> {
    const [records, { byKey }] = [new Records(this.model), await this.model.symbols()];
    const { seeds = [to.key], doubts } = await records.of(to.key);
    const rowsOf = (all: Hop[][]): Row[] =>
      all.flatMap((hops, i) => hops.map((hop) => ({ ...hop, chain: i + 1, callee: byKey.get(hop.runs)?.id })));
    const { found, passed } = await chains(records, from.key, to.key, mostChains + 1);
    if (found.length) {
      const notes = found.length > mostChains ? ["there are more chains of this length: raise --chains"] : [];
      return admit({ rows: rowsOf(found.slice(0, mostChains)), notes }, doubts, await possibleOf(records, seeds));
    }
    const reverse = rowsOf((await chains(records, to.key, from.key, 1)).found);
    const possible = await possibleOnTheWay(records, seeds, passed);
    const notes = ["calls by dependencies, by reflection and of some values are not followed"];
    if (this.model.overview.repository) notes.push(stopsAtOthers);
    return admit({ reverse, notes }, doubts, possible);
  }

  targets(text: string): Promise<Sym[]> {
    return targets(this.model, text);
  }

  /** The page holds no index of words, so the search box is left with names. */
  search(): Promise<Sym[]> {
    return Promise.resolve([]);
  }
}
