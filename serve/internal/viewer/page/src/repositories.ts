// The views of several repositories: all of them with their ties, and the uses that make one tie.

import type { Repositories, Repository, Tie, TieUses } from "./data";
import type { Model } from "./model";
import { row, section, Sites } from "./rows";
import type { Edge, Item, Scene } from "./scene";
import type { State } from "./state";
import { count, h } from "./util";

const [precise, dashed] = [0, 1];

function itemOf(r: Repository, distance: number): Item {
  const detail = [r.local && "here", count(r.files, "file"), r.languages.join(", ")].filter(Boolean).join(" · ");
  return {
    ...{ id: `@${r.name}`, kind: "repository", label: r.name, detail, part: r.name, group: r.languages[0] ?? "" },
    ...{ size: r.files, files: [], distance, opens: { view: "parts", repo: r.local ? "" : r.name } },
  };
}

const opening = ({ from, to }: Tie): Partial<State> => ({ view: "tie", at: from, to, repo: "" });

function sceneOf(title: string, note: string, repositories: Repository[], ties: Tie[]): Scene {
  const home = repositories.find((r) => r.local)?.name;
  const near = new Set(ties.flatMap((t) => (t.from === home || t.to === home ? [t.from, t.to] : [])));
  const items = new Map(repositories.map((r) => [r.name, itemOf(r, r.local ? 0 : near.has(r.name) ? 1 : 2)]));
  const edges = ties.flatMap((tie): Edge[] => {
    const [from, to] = [items.get(tie.from), items.get(tie.to)];
    const [weight, confidence] = [Math.max(tie.uses + tie.requests, 1), tie.uses ? precise : dashed];
    return from && to ? [{ from, to, weight, confidence, cut: tie.cyclic, opens: opening(tie) }] : [];
  });
  const legend = "A dashed link has no use of a package: only requests, or a manifest. A red one lies in a cycle.";
  return { title, note, legend, items: [...items.values()], edges, layout: "layered", ties };
}

const repositoriesOf = (model: Model): Promise<Repositories> => model.chunks.get("repositories");

export async function repositoriesScene(model: Model): Promise<Scene> {
  const { repositories, ties } = await repositoriesOf(model);
  const extent = `${repositories.length} repositories, ${count(ties.length, "tie")}`;
  const note = `${extent}. An arrow points at what is used. Click a repository to enter it, or an arrow for its uses.`;
  return sceneOf("Repositories", note, repositories, ties);
}

export async function tieScene(model: Model, from: string, to: string): Promise<Scene> {
  const { repositories, ties } = await repositoriesOf(model);
  const number = ties.findIndex((t) => t.from === from && t.to === to);
  const tie = ties[number];
  if (!tie) throw new Error(`No tie is known from “${from}” to “${to}”.`);
  const ends = repositories.filter((r) => r.name === from || r.name === to);
  const uses = await model.chunks.get<TieUses>(`tie/${number}`);
  return { ...sceneOf(`${from} → ${to}`, `${tie.summary}.`, ends, [tie]), uses };
}

/** Returns the panel's lists for either view. */
export async function tieLists(model: Model, { ties = [], uses }: Scene): Promise<HTMLElement[]> {
  const notes = ((await repositoriesOf(model)).notes ?? []).map((note) => h("p", { class: "note" }, note));
  if (!uses) return [...notes, section("ties", "Ties", ties, (t) => row(`${t.from} → ${t.to}`, t.summary, opening(t)))];
  const sites = new Sites(model, { byKey: new Map(), byId: new Map(), byFile: new Map() });
  const lists = (uses.lists ?? []).map(({ id, title, rows, total }) =>
    section(id, title, rows, (r) => sites.row(r), rows.length < total ? `${rows.length} of ${total}` : undefined),
  );
  return [...lists, ...notes];
}
