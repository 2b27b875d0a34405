// The rows and sections that the panel is made of.

import { confidences, type Far, type Row } from "./data";
import type { Model, Symbols } from "./model";
import { entering, opening } from "./scene";
import { href, type State } from "./state";
import { clean, h } from "./util";

const mostRows = 200;

export function row(label: string, detail: string, opens?: Partial<State>): HTMLElement {
  const cells = [h("span", {}, label), h("small", {}, detail)];
  return opens ? h("a", { class: "row", href: href(opens) }, ...cells) : h("div", { class: "row" }, ...cells);
}

/** Makes a list under a heading, which counts it unless another total is given. */
export function section<T>(
  id: string,
  title: string,
  all: T[],
  rowOf: (item: T) => HTMLElement,
  total = String(all.length),
): HTMLElement {
  const rows = h("div", { class: "rows" }, ...all.slice(0, mostRows).map(rowOf));
  if (all.length > mostRows) {
    const more = rows.appendChild(h("button", {}, `Show all ${all.length}`));
    more.onclick = () => {
      more.remove();
      for (const item of all.slice(mostRows)) rows.append(rowOf(item));
      rows.querySelectorAll<HTMLElement>(".row")[mostRows]?.focus({ preventScroll: true });
    };
  }
  return h("section", { id }, h("h2", {}, `${title} (${total})`), rows);
}

/** Returns what sets a row apart from a call that the compiler resolved. */
export function marksOf({ confidence, marks = [] }: Row): string[] {
  return confidence ? [confidences[confidence] ?? "", ...marks] : marks;
}

function farRow({ line = 1, text = "" }: Row, far: Far, marks: string[], label = far.name): HTMLElement {
  const element = row(label, [...marks, `${far.path}:${line}`].join(" · "), entering(far, line));
  element.append(h("code", {}, text));
  return element;
}

/** Makes the rows of places in the source. Each leads to its line, and shows that once it is scrolled to. */
export class Sites {
  private readonly waiting = new Map<Element, () => Promise<void>>();
  private readonly lines = new Map<number, string[]>();
  private readonly observer = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      this.observer.unobserve(target);
      this.waiting
        .get(target)?.()
        .catch(() => this.waiting.delete(target)); // the row says enough without it
    }
  });

  constructor(
    private readonly model: Model,
    private readonly symbols: Symbols,
  ) {}

  /** The label is the symbol around the place, unless another is given. */
  row(place: Row, marks = marksOf(place), label?: string): HTMLElement {
    if (place.far) return farRow(place, place.far, marks, label);
    const [file, around, line = 1] = [
      this.model.byKey.get(place.file ?? 0),
      this.symbols.byKey.get(place.symbol ?? 0),
      place.line,
    ];
    const at = `${file?.path ?? place.path ?? ""}:${line}`;
    const holds = around && around.file === file && around.start <= line && line <= around.end;
    const opens = file && opening(holds ? around : { id: file.path, kind: "file" }, line);
    const name = label ?? (around?.kind === "file" ? undefined : around?.name);
    const element = name ? row(name, [...marks, at].join(" · "), opens) : row(at, marks.join(" · "), opens);
    const text = element.appendChild(h("code", {}, place.text ?? ""));
    if (file) {
      this.waiting.set(element, async () => {
        const source = await this.model.source(file);
        if (!this.lines.has(file.key)) this.lines.set(file.key, source.text.split("\n"));
        text.textContent = clean(this.lines.get(file.key)?.[line - 1]?.trim().slice(0, 200) ?? "");
      });
      this.observer.observe(element);
    }
    return element;
  }
}
