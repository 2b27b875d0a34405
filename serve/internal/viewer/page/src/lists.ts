// The panel's lists of what cg query answers. The filters of the map do not shorten them.

import type { Answer, Relatives, Row } from "./data";
import type { Model, Sym, Symbols } from "./model";
import { marksOf, row, section, Sites } from "./rows";
import { entering, opening } from "./scene";
import { isProven } from "./symbolviews";
import { count, groupBy, h } from "./util";

const callable = ["function", "method", "constructor", "test", "class"];

/** Returns an answer's notes. Those on the marks of the text form are left to the rows, which spell them out. */
function notes({ notes = [] }: Answer, tool: string): HTMLElement[] {
  return notes
    .filter((note) => !note.startsWith("[") && !note.includes("the other way"))
    .map((note) => note.replace(/--\w+/, `cg query ${tool} $&`).replace("raise ", "see ").replaceAll("`", ""))
    .map((note) => h("p", { class: "note" }, note));
}

export class Lists {
  private readonly sites: Sites;

  constructor(
    private readonly model: Model,
    private readonly symbols: Symbols,
  ) {
    this.sites = new Sites(model, symbols);
  }

  private answer(
    id: string,
    title: string,
    a: Answer,
    proven: boolean,
    rowOf: (r: Row) => HTMLElement,
    rows = a.rows ?? [],
  ): HTMLElement {
    const list = section(id, title + this.model.scope, rows, rowOf, rows.length || proven ? undefined : "none known");
    list.append(...notes(a, id));
    return list;
  }

  private declaration(r: Row, details: string[]): HTMLElement {
    if (r.far) return row(r.far.name, [...details, r.far.path].join(" · "), entering(r.far));
    const s = this.symbols.byKey.get(r.symbol ?? 0);
    return row(s?.name ?? "", [...details, s?.file.path].join(" · "), s && opening(s));
  }

  private possible({ possible }: Answer): HTMLElement {
    return section(
      "possible",
      "Possible uses",
      possible ?? [],
      (r) => this.sites.row(r, r.marks ?? []),
      possible ? undefined : "not known",
    );
  }

  relatives({ kind }: Sym, { callers, callees, references, implementations }: Relatives): HTMLElement[] {
    const { scope } = this.model;
    const site = (r: Row): HTMLElement => this.sites.row(r);
    const callee = (r: Row): HTMLElement => this.declaration(r, [...marksOf(r), `line ${r.line}`]);
    const matters = (a: Answer): boolean => callable.includes(kind) || Boolean(a.rows?.length);
    return [
      matters(callers) && this.answer("callers", "Callers", callers, isProven(callers), site),
      references && section("references", `Other references${scope}`, references, site),
      this.possible(callers),
      matters(callees) && this.answer("callees", "Callees", callees, !callees.notes?.length, callee),
      implementations &&
        section("implementations", `Implemented${scope} by`, implementations, (r) => this.declaration(r, marksOf(r))),
    ].flatMap((list) => list || []);
  }

  impact(a: Answer): HTMLElement[] {
    const inTests = (r: Row): number => Number(this.symbols.byKey.get(r.symbol ?? 0)?.file.test ?? false);
    const rows = [...(a.rows ?? [])].sort(
      (x, y) => inTests(x) - inTests(y) || (x.distance ?? 0) - (y.distance ?? 0) || (x.symbol ?? 0) - (y.symbol ?? 0),
    );
    const rowOf = (r: Row): HTMLElement => {
      const element = this.declaration(r, [`hop ${r.distance}`, ...marksOf(r)]);
      const remarks = [r.reason, r.cut && "more lies beyond it", r.unresolved && "has possible uses"];
      element.append(h("em", {}, remarks.filter(Boolean).join(" · ")));
      return element;
    };
    return [this.answer("impact", "Impact", a, isProven(a) && !a.notes?.length, rowOf, rows), this.possible(a)];
  }

  path(a: Answer): HTMLElement[] {
    const name = (s?: Sym): string => s?.name ?? "";
    const hop = (r: Row): HTMLElement =>
      this.sites.row(
        r,
        marksOf(r),
        `${r.far?.name ?? name(this.symbols.byKey.get(r.symbol ?? 0))} → ${this.symbols.byId.get(r.callee ?? "")?.name ?? r.callee ?? ""}`,
      );
    const chains = [...groupBy(a.rows ?? [], (r) => r.chain)].map(([n, rows]) =>
      section(`chain-${n}`, `Chain ${n}`, rows, hop, count(rows.length, "hop")),
    );
    if (a.reverse?.length) chains.push(section("reverse", "The other way", a.reverse, hop));
    return [...chains, ...notes(a, "path"), this.possible(a)];
  }
}
