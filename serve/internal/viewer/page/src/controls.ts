// The bar of lenses, layouts and filters, and the trail above it.

import { confidences } from "./data";
import { layouts } from "./layouts";
import { lenses } from "./lenses";
import type { Model } from "./model";
import type { Scene } from "./scene";
import { go, href, type Setting, type State } from "./state";
import { baseName, byId, h } from "./util";

const kinds = `any function method constructor class struct interface enum type module
  property field variable constant test table view`.split(/\s+/);

/** Fills the bar, and returns the function that makes it show a state. */
export function controls(model: Model): (state: State) => void {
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
    ["folder", "Folder", h("input", { placeholder: "any" })],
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
  return (state) => {
    for (const [name, , field] of fields) field.value = state[name];
  };
}

/** Returns the links from the whole repository down to the view. */
export function trail(model: Model, state: State, { file, symbol }: Scene): HTMLElement[] {
  const steps: [string, Partial<State>][] = [[model.overview.name, { view: "parts" }]];
  const part = file ? model.partOf(file) : state.view === "part" && state.at;
  if (part) steps.push([part, { view: "part", at: part }]);
  if (file) steps.push([baseName(file.path), { view: "file", at: file.path }]);
  if (symbol && symbol.kind !== "file") steps.push([symbol.name, { view: "symbol", at: symbol.id }]);
  return steps.map(([label, opens]) => h("a", { href: href(opens) }, label));
}
