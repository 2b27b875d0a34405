// Shows source with colours, and with a link at each name that the graph resolves.

import { type File, load, type Pair, type Source } from "./data";
import type { Symbols } from "./model";
import { opening } from "./scene";
import { href } from "./state";
import { h } from "./util";

const literal = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");

// It matches from the opening to the first close that is not escaped, else to the end of the line or the text.
function pairPattern({ Open, Close, Unless, Escapes, OneLine }: Pair): string {
  const start = (Unless && `(?!${literal(Unless)})`) + literal(Open);
  const inside = `(?:${Escapes ? "\\\\[^]|" : ""}[^${OneLine ? "\\n" : ""}])*?`;
  return `${start}${inside}(?:${literal(Close)}${OneLine ? "|(?=\\n)" : ""}|$)`;
}

// Colours need no parser: the graph already says what the names are.
function tokenPattern(pairs: Pair[]): RegExp {
  const [comments, strings] = [true, false].map((is) => pairs.filter((p) => p.Comment === is).map(pairPattern));
  return new RegExp(
    `(?<comment>${comments?.join("|")})|(?<string>${strings?.join("|")})|(?<number>\\d[\\w.]*)|[\\p{L}\\p{N}_$]+|\\s+|[^]`,
    "gu",
  );
}

function* tokens(text: string, source: Source): Generator<[piece: string, look: string]> {
  const keywords = new Set(source.keywords.match(/\S+/g));
  for (const { 0: token, groups } of text.matchAll(tokenPattern(source.pairs))) {
    const look = ["comment", "string", "number"].find((name) => groups?.[name]);
    // Strings are cut into words too, since they may hold names.
    for (const piece of token.split(/(\n|[\p{L}\p{N}_]+)/u)) {
      if (piece) yield [piece, look ?? (keywords.has(token) ? "keyword" : "")];
    }
  }
}

const mostLines = 3000;

/** Returns the lines from start to end, after the comment just above them. */
export async function excerpt(file: File, symbols: Symbols, start: number, end: number): Promise<HTMLElement> {
  const source = await load<Source>(`file/${file.key}`);
  const { text, names } = source;
  if (!text) return h("p", {}, file.lines ? "The artifact holds no text of this file." : "The file is empty.");
  const lines = text.split("\n");
  while (/^\s*(\/\/|\/\*|\*|# )/.test(lines[start - 2] ?? "")) start--;
  const last = Math.min(end, start + mostLines - 1);
  const targets = new Map(names?.map(([line, column, key]) => [`${line}:${column}`, symbols.byKey.get(key)]));
  const pre = h("pre", { id: "source", tabindex: "0" });
  let [line, column] = [start, 1];
  const newRow = (): HTMLElement => pre.appendChild(h("div", { "data-line": String(line) }));
  let row = newRow();
  for (const [piece, look] of tokens(lines.slice(start - 1, last).join("\n"), source)) {
    if (piece === "\n") {
      [line, column] = [line + 1, 1];
      row = newRow();
      continue;
    }
    const target = targets.get(`${line}:${column}`);
    // The lists beside the source are the keyboard's way to the same symbols.
    row.append(
      target ? h("a", { href: href(opening(target)), tabindex: "-1" }, piece) : h("span", { class: look }, piece),
    );
    column += Array.from(piece).length;
  }
  if (last < end)
    pre.append(h("div", { class: "comment" }, `… and ${end - last} more lines. Open a symbol to see its own.`));
  return pre;
}
