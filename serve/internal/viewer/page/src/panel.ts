// The side panel: what the view is about, its source, and its nodes as a list for the keyboard.

import { changeList } from "./changes";
import type { Filters } from "./filters";
import { cycleLists, hotspotList } from "./findings";
import { Lists } from "./lists";
import type { Model, Sym } from "./model";
import { tieLists } from "./repositories";
import { row, section } from "./rows";
import { type DrawnScene, type Item, opening } from "./scene";
import { excerpt, removedExcerpt } from "./source";
import { href, positive, type State } from "./state";
import { count, folderOf, h } from "./util";

export interface Hooks {
  describe: (item: Item) => string;
  highlight: (item?: Item) => void;
  choosePathEnd: (from: Sym) => void;
}

const link = (label: string, opens: Partial<State>): HTMLElement => h("a", { href: href(opens) }, label);

function hiddenNotes(filters: Filters, where: string): HTMLElement[] {
  return filters
    .hidden()
    .map(({ label, noun, total, lift }) =>
      h("p", { class: "hidden" }, `${label} hides ${count(total, noun)}${where}. `, link("Show", lift)),
    );
}

function sourceHeading({ source }: State): HTMLElement {
  return h(
    "h2",
    {},
    "Source",
    source === "large" ? link("Shrink", { source: "small" }) : link("Expand", { source: "large" }),
  );
}

/** Returns the actions and lists of a view about a file or a symbol. */
async function aboutSubject(
  model: Model,
  state: State,
  scene: DrawnScene,
  subject: Sym,
  hooks: Hooks,
): Promise<HTMLElement[]> {
  const [lists, { relatives, answer }] = [new Lists(model, await model.symbols()), scene];
  const actions = h("div", { class: "actions" });
  if (answer) actions.append(link("Neighbours", opening(subject)));
  if (state.view !== "impact") actions.append(link("Impact", { view: "impact", at: subject.id }));
  actions.appendChild(h("button", {}, "Path to…")).onclick = () => hooks.choosePathEnd(subject);
  if (answer) return [actions, ...(state.view === "path" ? lists.path(answer) : lists.impact(answer))];
  const parts = [actions, sourceHeading(state), await excerpt(model, subject, positive(state.line, 0))];
  if (relatives) return [...parts, ...lists.relatives(subject, relatives)];
  const changes = [...model.changes.values()].filter((c) => c.path === subject.file.path);
  return changes.length ? [...parts, changeList(changes)] : parts;
}

/** Returns those of any other view. */
async function aboutRepository(model: Model, state: State, scene: DrawnScene): Promise<HTMLElement[]> {
  if (scene.ties) return tieLists(model, scene);
  const views = {
    files: "All files",
    surprises: "Surprising links",
    hotspots: "Hotspots",
    cycles: "Cycles",
    ...(model.overview.compared && { changes: "Changes" }),
  };
  const parts: HTMLElement[] = [
    h("div", { class: "actions" }, ...Object.entries(views).map(([view, label]) => link(label, { view }))),
  ];
  const [removed] = scene.changes ?? [];
  if (state.view === "removed" && removed)
    return [...parts, sourceHeading(state), await removedExcerpt(model, removed)];
  if (scene.changes) parts.push(changeList(scene.changes));
  return parts;
}

/** Returns the findings that the view or the lens is about, as far as they touch the scene. */
async function findings(model: Model, { view, lens }: State, scene: DrawnScene): Promise<HTMLElement[]> {
  if (scene.cycles) return cycleLists(model, scene.cycles);
  const items = [...scene.items, ...scene.undrawn].filter((item) => !item.outside);
  const paths = new Set(items.flatMap((item) => item.files.map((f) => f.path)));
  if (view === "hotspots" || lens === "hotspots") {
    const ids = new Set(items.map((item) => item.symbol?.id));
    return hotspotList(model, (s) => ids.has(s.id) || (!items[0]?.symbol && paths.has(s.file.path)));
  }
  if (lens !== "cycles") return [];
  const places = new Set([...paths].flatMap((path) => [path, `${folderOf(path)}/`]));
  const { cycles = [] } = await model.findings();
  return cycleLists(
    model,
    cycles.filter((cycle) => cycle.members.some((member) => places.has(member))),
  );
}

export async function panel(
  model: Model,
  state: State,
  scene: DrawnScene,
  filters: Filters,
  hooks: Hooks,
): Promise<HTMLElement[]> {
  const subject = scene.symbol ?? (scene.file && (await model.symbols()).byId.get(scene.file.path));
  const rowOf = (item: Item): HTMLElement => row(item.label, hooks.describe(item), item.opens);
  const nodes = section("nodes", "On the map", scene.items, (item) => {
    const element = rowOf(item);
    element.onfocus = element.onmouseenter = () => hooks.highlight(item);
    element.onblur = element.onmouseleave = () => hooks.highlight();
    return element;
  });
  return [
    h("h1", {}, scene.title),
    h("p", {}, scene.note),
    ...hiddenNotes(filters, subject ? " on the map" : ""),
    ...(subject ? await aboutSubject(model, state, scene, subject, hooks) : await aboutRepository(model, state, scene)),
    ...(await findings(model, state, scene)),
    nodes,
    ...(scene.undrawn.length ? [section("undrawn", "Not drawn", scene.undrawn, rowOf)] : []),
  ];
}
