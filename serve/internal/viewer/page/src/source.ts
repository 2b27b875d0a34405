// Shows source with colours, and with a link at each name that the graph resolves.

import { type File, load, type Source } from "./data";
import type { Symbols } from "./model";
import { opening } from "./scene";
import { href } from "./state";
import { h } from "./util";

const keywords = new Set(
  `abstract and as async await break case catch chan class const continue def default defer do elif else enum except
  export extends false False final finally fn for from fun func function go if impl implements import in interface is
  lambda let match mut namespace new nil None not null or override package private protected pub public raise return
  select self static struct super switch this throw throws trait true True try type typedef use val var void when
  while with yield`.split(/\s+/),
);

// Colours need no parser: the graph already says what the names are.
function tokenPattern(language: string): RegExp {
  const hashes = ["python", "ruby", "shell", "bash"].includes(language);
  const comment = hashes ? /#.*/ : language === "sql" ? /--.*/ : /\/\/.*|\/\*[^]*?\*\//;
  const single = language === "rust" ? /'(?:\\.[^'\n]*|[^'\\])'/ : /'(?:\\.|[^'\\\n])*'/;
  const backtick = language === "go" ? /`[^`]*`/ : /`(?:\\[^]|[^`\\])*`/;
  const strings = [/"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"/, single, backtick].map((r) => r.source).join("|");
  return new RegExp(
    `(?<comment>${comment.source})|(?<string>${strings})|(?<number>\\d[\\w.]*)|[\\p{L}\\p{N}_$]+|\\s+|[^]`,
    "gu",
  );
}

function* tokens(text: string, language: string): Generator<[piece: string, look: string]> {
  for (const { 0: token, groups } of text.matchAll(tokenPattern(language))) {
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
  const { text, names } = await load<Source>(`file/${file.key}`);
  if (!text) return h("p", {}, file.lines ? "The artifact holds no text of this file." : "The file is empty.");
  const lines = text.split("\n");
  while (/^\s*(\/\/|\/\*|\*|# )/.test(lines[start - 2] ?? "")) start--;
  const last = Math.min(end, start + mostLines - 1);
  const targets = new Map(names?.map(([line, column, key]) => [`${line}:${column}`, symbols.byKey.get(key)]));
  const pre = h("pre", { id: "source", tabindex: "0" });
  let [line, column] = [start, 1];
  const newRow = (): HTMLElement => pre.appendChild(h("div", { "data-line": String(line) }));
  let row = newRow();
  for (const [piece, look] of tokens(lines.slice(start - 1, last).join("\n"), file.language)) {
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
