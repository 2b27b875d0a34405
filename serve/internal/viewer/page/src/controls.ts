// The bar of lenses, layouts and filters, and the trail above it.

import { confidences } from "./data";
import { layouts } from "./layouts";
import { lenses } from "./lenses";
import type { Model } from "./model";
import type { Scene } from "./scene";
import { go, href, type Setting, type State } from "./state";
import { baseName, byId, folderOf, h } from "./util";

const kinds = `any function method constructor class struct interface enum type module
  property field variable constant test table view`.split(/\s+/);

/** Fills the bar, and returns the function that makes it show a state, in which some settings do nothing. */
export function controls(model: Model): (state: State, idle: Setting[]) => void {
  const select = (values: string[]): HTMLSelectElement =>
    h("select", {}, ...values.map((value) => h("option", { value }, lenses.get(value)?.name ?? value)));
  const number = (): HTMLInputElement => h("input", { type: "number", min: "1" });
  const fields: [Setting, string, HTMLSelectElement | HTMLInputElement][] = [
    [
      "lens",
      "Lens",
      select(["parts", ...lenses.keys()].filter((name) => name !== "changes" || model.overview.compared)),
    ],
    ["layout", "Layout", select(["auto", ...layouts.keys()])],
    ["kind", "Kind", select(kinds)],
    ["folder", "Folder", folderField(model)],
    ["tests", "Tests", select(["hide", "show", "only"])],
    ["confidence", "Confidence ≥", select(confidences)],
    ["links", "Links", select(["strongest", "all"])],
    ["weight", "Weight ≥", number()],
    ["hops", "Hops", number()],
    ["nodes", "Nodes", number()],
    ["theme", "Theme", select(["auto", "light", "dark"])],
  ];
  for (const [name, label, field] of fields) {
    field.name = name;
    field.onchange = () => go({ [name]: field.value });
    const labelled = h("label", {}, label, field);
    if (name === "theme") byId("png").before(labelled);
    else byId("controls").append(labelled);
  }
  return (state, idle) => {
    for (const [name, label, field] of fields) {
      field.value = state[name];
      field.disabled = idle.includes(name);
      field.title = field.disabled ? `${label.replace(" ≥", "")} does nothing in this view.` : "";
    }
  };
}

/** Makes a field that suggests the folders whose paths hold its text, the shallowest first. */
function folderField(model: Model): HTMLInputElement {
  const field = h("input", { placeholder: "any", list: "folders", autocomplete: "off" });
  const list = byId("controls").appendChild(h("datalist", { id: "folders" }));
  field.onfocus = field.oninput = () => {
    const folders = new Set(model.files.map((f) => folderOf(f.path)));
    for (const folder of folders) folders.add(folderOf(folder));
    const fitting = [...folders].filter((f) => f !== "." && f.toLowerCase().includes(field.value.toLowerCase()));
    fitting.sort((a, b) => a.split("/").length - b.split("/").length || a.localeCompare(b));
    list.replaceChildren(...fitting.slice(0, 100).map((value) => h("option", { value })));
  };
  return field;
}

/** Returns the links from the whole repository down to the view. */
export function trail(model: Model, state: State, { file, symbol, ties, uses, title }: Scene): HTMLElement[] {
  const steps: [string, Partial<State>][] = [];
  if (model.overview.repository) steps.push(["Repositories", { view: "repositories", repo: "" }]);
  if (uses) steps.push([title, {}]);
  if (!ties) steps.push([model.overview.name, { view: "parts" }]);
  const part = file ? model.partOf(file) : state.view === "part" && state.at;
  if (part) steps.push([part, { view: "part", at: part }]);
  if (file) steps.push([baseName(file.path), { view: "file", at: file.path }]);
  if (symbol && symbol.kind !== "file") steps.push([symbol.name, { view: "symbol", at: symbol.id }]);
  return steps.map(([label, opens]) => h("a", { href: href(opens) }, label));
}
