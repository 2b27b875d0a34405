// Draws what the URL says, and again whenever it changes.

import { type Answers, Served } from "./answers";
import { bendArrows } from "./bends";
import { Canvas } from "./canvas";
import { wordFor } from "./changes";
import { controls, trail } from "./controls";
import { entered, follow, load, type Overview, standalone } from "./data";
import { json, save, svg } from "./exports";
import { Filters } from "./filters";
import { layouts } from "./layouts";
import { format, type Lens, lenses } from "./lenses";
import { Model } from "./model";
import { panel } from "./panel";
import { changeColour, changeHues, heatColour, paint } from "./picture";
import { Places } from "./places";
import { type Item, opening, type Scene, limitScene } from "./scene";
import { Search } from "./search";
import { current, openOn, type State } from "./state";
import { Stored } from "./stored";
import { byId, clean, count, h, most } from "./util";
import { sceneOf } from "./views";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

function fail(error: unknown): void {
  byId("status").textContent = clean(messageOf(error));
}

function legend(scene: Scene, lens: Lens | undefined, highest: number, dark: boolean): HTMLElement {
  if (!lens) return h("span", {}, scene.legend ?? "Colour shows the part. A dashed link is a dispatch.");
  const ramp = h("i", {});
  ramp.style.background = `linear-gradient(90deg, ${[0, 0.3, 1].map((heat) => heatColour(heat, dark)).join()})`;
  return h("span", {}, `${lens.name}: ${lens.means}. `, ...(highest ? ["0", ramp, format(highest)] : ["None here."]));
}

function changeLegend(dark: boolean): HTMLElement {
  const keys = Object.keys(changeHues).flatMap((how) => {
    const swatch = h("i", { class: "swatch" });
    swatch.style.background = changeColour(how, dark);
    return [swatch, how];
  });
  return h("span", {}, ...keys);
}

/** Returns the lens that was chosen, else the view's own. */
function lensOf({ lens, view }: State): Lens | undefined {
  if (view === "repositories" || view === "tie") return undefined; // a lens measures files
  return lenses.get(lens) ?? (view === "hotspots" || view === "changes" ? lenses.get(view) : undefined);
}

function extent(shown: Scene, whole: Scene): string {
  if (whole.items.length === 0) return "Nothing to draw here with these filters.";
  const of = (n: number, total: number, noun: string): string => (n < total ? `${n} of ` : "") + count(total, noun);
  return `${of(shown.items.length, whole.items.length, "node")}, ${of(shown.edges.length, whole.edges.length, "link")}`;
}

/** Makes an excerpt open on its target, and say on every view what it is. */
function announce({ name, kind, id }: NonNullable<Overview["around"]>): void {
  if (id) openOn(opening({ id, kind }));
  const target = id ? h("a", { href: "#" }, name) : name;
  const limit = ". Lists and counts cover only the excerpt, not the whole repository.";
  byId("json").after(h("p", { id: "excerpt", role: "note" }, "This is an excerpt around ", target, limit));
}

class Viewer {
  private readonly search: Search;
  private readonly showControls: ReturnType<typeof controls>;
  private readonly answers: Answers;
  private readonly places = new Places();
  private turn = 0;

  constructor(
    private readonly model: Model,
    private readonly canvas: Canvas,
  ) {
    this.answers = standalone ? new Stored(model) : new Served(model);
    this.search = new Search(model, this.answers, fail);
    this.showControls = controls(model);
  }

  async render(): Promise<void> {
    const { model, canvas } = this;
    const [turn, state, address] = [++this.turn, current(), location.hash];
    const dark = state.theme === "dark" || (state.theme !== "light" && prefersDark.matches);
    const [lens, filters] = [lensOf(state), new Filters(state)];
    const value = lens && ("value" in lens ? lens.value : await lens.read(model));
    const how = (item: Item): string | undefined =>
      model.changes.get(item.id)?.how ?? (value?.(item) ? "changed" : undefined);
    const byChange = lens === lenses.get("changes");
    const whole = await sceneOf(model, this.answers, state, filters).catch((error: unknown): Scene => ({
      title: "Nothing to show",
      note: messageOf(error),
      items: [],
      edges: [],
      layout: "force",
    }));
    const scene = limitScene(whole, state, value ?? (() => 0));
    filters.thin(whole);
    const details = await panel(model, state, scene, filters, {
      describe: (item) =>
        value
          ? [byChange && item.kind !== "part" ? wordFor(how(item)) : format(value(item)), item.detail]
              .filter(Boolean)
              .join(" · ")
          : item.detail || item.kind,
      highlight: (item) => canvas.highlight(item),
      choosePathEnd: (from) => this.search.open(from),
    });
    if (turn !== this.turn) return;

    this.places.leave();
    document.documentElement.dataset.theme = dark ? "dark" : "light";
    document.body.classList.toggle("reading", scene.file !== undefined || state.view === "removed");
    document.body.classList.toggle("large", state.source === "large" && details.some((e) => e.id === "source"));
    document.title = clean([...new Set([scene.title, model.overview.name, "cg"])].join(" · "));
    this.showControls(state, [...filters.idle(), ...(scene.ties ? ["lens" as const] : [])]);
    byId("trail").replaceChildren(...trail(model, state, scene));
    byId("panel").replaceChildren(...details);
    this.places.arrive(state);
    const highest = value ? most(scene.items, value) : 0;
    byId("status").textContent = extent(scene, whole);
    byId("legend").replaceChildren(byChange ? changeLegend(dark) : legend(scene, lens, highest, dark));

    const picture = paint(scene, {
      dark,
      parts: scene.ties ? whole.items.map((item) => item.part).sort() : [...model.parts.keys()],
      heat: value && ((item) => value(item) / (highest || 1)),
      how: byChange ? how : undefined,
    });
    (layouts.get(state.layout) ?? layouts.get(scene.layout))?.(picture, canvas.aspect);
    bendArrows(picture);
    canvas.draw(picture);
    byId("png").onclick = () => save("graph.png", canvas.png(picture.colours.paper));
    byId("svg").onclick = () => save("graph.svg", svg(picture));
    byId("json").onclick = () => save("graph.json", json(scene, value));
    requestAnimationFrame(() => {
      performance.mark("drawn");
      document.body.dataset.drawn = address;
    });
  }

  press(event: KeyboardEvent): void {
    const target = event.target as HTMLElement;
    if (event.ctrlKey || event.metaKey || event.altKey || target.matches("input")) return;
    const step = (by: number, first: number): void => {
      const rows = [...byId("panel").querySelectorAll<HTMLElement>("a.row, .rows button")];
      (rows.includes(target) ? rows[rows.indexOf(target) + by] : rows.at(first))?.focus();
    };
    const keys: Record<string, (() => void) | undefined> = {
      "/": () => this.search.open(),
      Escape: () => document.querySelector<HTMLElement>("#trail a:nth-last-child(2), #trail a:only-child")?.click(),
      ArrowDown: () => step(1, 0),
      ArrowUp: () => step(-1, -1),
      "+": () => this.canvas.zoom(1.25),
      "-": () => this.canvas.zoom(0.8),
      "0": () => this.canvas.fit(),
      h: () => this.canvas.pan(80, 0),
      j: () => this.canvas.pan(0, -80),
      k: () => this.canvas.pan(0, 80),
      l: () => this.canvas.pan(-80, 0),
    };
    const act = keys[event.key];
    if (!act || (target.matches("select, pre") && event.key !== "/")) return;
    event.preventDefault();
    act();
  }
}

async function start(): Promise<void> {
  const overview = load<Overview>("overview");
  const canvas = new Canvas(byId("map")); // while that arrives
  const model = new Model(await overview);
  if (model.overview.around) announce(model.overview.around);
  if (model.overview.repository) openOn({ view: "repositories" });
  const viewer = new Viewer(model, canvas);
  // Each repository has keys of its own, so the page starts afresh in another.
  const render = (): void => (current().repo === entered ? void viewer.render().catch(fail) : location.reload());
  addEventListener("hashchange", render);
  addEventListener("keydown", (event) => viewer.press(event));
  prefersDark.addEventListener("change", render);
  follow(model.overview.digest);
  render();
}

start().catch(fail);
