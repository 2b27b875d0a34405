// The side panel: what the view is about, its source, and its nodes as a list for the keyboard.

import { confidences, LinkKind, load, type Source } from "./data";
import { callers, contents, isCall, type Model, type Sym, type SymbolLink } from "./model";
import { type Item, opening, type DrawnScene } from "./scene";
import { excerpt } from "./source";
import { href, type State } from "./state";
import { groupBy, h, sum } from "./util";

export interface Hooks {
  describe: (item: Item) => string;
  highlight: (item?: Item) => void;
  choosePathEnd: (from: Sym) => void;
}

const mostRows = 200;

export function row(label: string, detail: string, opens?: Partial<State>): HTMLElement {
  const cells = [h("span", {}, label), h("small", {}, detail)];
  return opens ? h("a", { class: "row", href: href(opens) }, ...cells) : h("div", { class: "row" }, ...cells);
}

function section<T>(id: string, title: string, all: T[], rowOf: (item: T) => HTMLElement): HTMLElement {
  const rows = h("div", { class: "rows" }, ...all.slice(0, mostRows).map(rowOf));
  if (all.length > mostRows) {
    const more = rows.appendChild(h("button", {}, `Show all ${all.length}`));
    more.onclick = () => {
      const rest = all.slice(mostRows).map(rowOf);
      more.replaceWith(...rest);
      rest[0]?.focus();
    };
  }
  return h("section", { id }, h("h2", {}, `${title} (${all.length})`), rows);
}

function ends(id: string, title: string, links: SymbolLink[], end: "from" | "to"): HTMLElement {
  const all = [...groupBy(links, (l) => l[end])].sort(
    ([a], [b]) => Number(a.file.test) - Number(b.file.test) || b.rank - a.rank,
  );
  return section(id, title, all, ([s, own]) => {
    const confidence = Math.min(...own.map((l) => l.confidence));
    return row(s.name, `${confidence ? `${confidences[confidence] ?? ""} · ` : ""}${s.file.path}`, opening(s));
  });
}

function relatives(s: Sym, scope: string): HTMLElement[] {
  const lists = [
    ends("callers", `Callers${scope}`, callers(s), "from"),
    ends("callees", `Callees${scope}`, s.outgoing.filter(isCall), "to"),
  ];
  const users = s.incoming.filter((l) => l.kind === LinkKind.Uses);
  const below = s.outgoing.filter((l) => l.kind === LinkKind.LeadsTo);
  if (users.length) lists.push(ends("users", `Other users${scope}`, users, "from"));
  if (below.length) lists.push(ends("implementations", `Implemented${scope} by`, below, "to"));
  return lists;
}

/** Lists the places that may use some symbols of one file, of which the map can draw none. */
async function possible(model: Model, home: Sym, all: Sym[]): Promise<HTMLElement> {
  const { possible: known } = await load<Source>(`file/${home.file.key}`);
  if (!known) return h("p", { id: "possible" }, "An earlier cg built this graph, so its possible uses are not known.");
  const names = new Set(all.map((s) => (s.kind === "file" ? s.name : s.name.slice(s.name.lastIndexOf(".") + 1))));
  const lists = Object.entries(known).flatMap(([name, list]) => (list && (names.has(name) || !name) ? [list] : []));
  const places = lists.flatMap((list) => list.first);
  const rows = places.map(({ path, line, text }) =>
    row(`${path}:${line}`, text, model.byPath.has(path) ? { view: "file", at: path } : undefined),
  );
  const total = sum(lists, (list) => list.total);
  if (total > places.length) rows.push(row(`… and ${total - places.length} more`, "cg query references lists them"));
  return h(
    "section",
    { id: "possible" },
    h("h2", {}, `Possible uses (${total})`),
    h("div", { class: "rows" }, ...rows),
  );
}

async function changes(model: Model, path?: string): Promise<HTMLElement> {
  const { byId } = await model.symbols();
  const all = [...model.changes.values()].filter((c) => path === undefined || c.path === path);
  return section("changes", "Differences", all, (c) => {
    const symbol = c.how === "removed" ? undefined : byId.get(c.id);
    return row(c.id, c.how === "body" ? "changed" : c.how, symbol && opening(symbol));
  });
}

export async function panel(model: Model, state: State, scene: DrawnScene, hooks: Hooks): Promise<HTMLElement[]> {
  const { file, symbol } = scene;
  const actions = h("div", { class: "actions" });
  const offer = (label: string, opens: Partial<State>): void => actions.append(h("a", { href: href(opens) }, label));
  const parts: HTMLElement[] = [h("h1", {}, scene.title), h("p", {}, scene.note), actions];
  if (file) {
    const symbols = await model.symbols();
    const subject = symbol ?? symbols.byId.get(file.path);
    if (subject) {
      if (state.view === "impact" || state.view === "path") offer("Neighbours", opening(subject));
      if (state.view !== "impact") offer("Impact", { view: "impact", at: subject.id });
      actions.appendChild(h("button", {}, "Path to…")).onclick = () => hooks.choosePathEnd(subject);
    }
    if (state.view === "file") parts.push(h("h2", {}, "Source"), await excerpt(file, symbols, 1, file.lines));
    if (state.view === "symbol" && symbol) {
      parts.push(
        h("h2", {}, "Source"),
        await excerpt(file, symbols, symbol.start, symbol.end),
        ...relatives(symbol, model.scope),
      );
    }
    if (subject) {
      const end = state.view === "path" ? (symbols.byId.get(state.to) ?? subject) : subject;
      parts.push(await possible(model, end, state.view === "symbol" ? [end] : contents(end)));
    }
    if (state.view === "file" && model.changes.has(file.path)) parts.push(await changes(model, file.path));
  } else {
    offer("All files", { view: "files" });
    offer("Surprising links", { view: "surprises" });
    if (model.overview.compared) offer("Changes", { view: "changes" });
    if (state.view === "changes") parts.push(await changes(model));
  }
  const rowOf = (item: Item): HTMLElement => row(item.label, hooks.describe(item), item.opens);
  const nodes = section("nodes", "On the map", scene.items, (item) => {
    const link = rowOf(item);
    link.onfocus = link.onmouseenter = () => hooks.highlight(item);
    link.onblur = link.onmouseleave = () => hooks.highlight();
    return link;
  });
  parts.push(nodes);
  if (scene.undrawn.length) parts.push(section("undrawn", "Not drawn", scene.undrawn, rowOf));
  return parts;
}
