// The chunks that the Go side writes, and how they are fetched.

export interface File {
  key: number;
  path: string;
  language: string;
  precise: boolean;
  test: boolean;
  lines: number;
  community: number;
  betweenness: number;
  core: number;
  layer: number;
  cyclic: boolean;
  churn: number;
  in: number;
  out: number;
  rank: number;
  complexity: number;
  dead: number;
}

export interface Change {
  path: string;
  id: string;
  how: string;
}

export interface Overview {
  name: string;
  files?: File[];
  communities?: { name: string; folder: string }[];
  dependencies?: [from: number, to: number, uses: number, confidence: number][];
  surprises?: { from: number; to: number; uses: number }[];
  compared: boolean;
  changes?: Change[];
  around?: { name: string; kind: string; id?: string }; // in an excerpt, its target
}

export interface SymbolRecord {
  key: number;
  file: number;
  parent: number;
  name: string;
  namesake?: number;
  kind: string;
  start: number;
  end: number;
  rank: number;
  complexity?: number;
  dead?: boolean;
  test?: boolean;
}

export enum LinkKind {
  Uses,
  Calls,
  CallsExactly,
  LeadsTo,
}

export interface SymbolGraph {
  symbols?: SymbolRecord[];
  links?: [from: number, to: number, kind: LinkKind, confidence: number, count: number][];
}

/** What encloses a comment or a string. */
export interface Pair {
  Open: string;
  Close: string;
  Unless: string; // what starts alike, and is code
  Comment: boolean;
  Escapes: boolean;
  OneLine: boolean;
}

export interface Source {
  text: string;
  keywords: string;
  pairs: Pair[];
  names?: [line: number, column: number, symbol: number][];
  possible: Record<string, Possible | undefined> | null; // by a symbol's own name; "" has the unread files
}

export interface Possible {
  total: number;
  first: { path: string; line: number; text: string }[];
}

export const confidences = ["precise", "dispatch", "inferred"];

/** Reads a chunk, from the page itself if it is standalone. */
export async function load<T>(name: string): Promise<T> {
  if (document.documentElement.dataset.embedded === "true") {
    const text = atob(await embedded(name));
    const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    return (await new Response(stream).json()) as T;
  }
  const response = await fetch(`data/${name}`).catch(() => {
    throw new Error("The server does not answer. Run cg ui again, and reload.");
  });
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()) as T;
}

// The document may still be arriving. A chunk is whole once something follows it.
async function embedded(name: string): Promise<string> {
  for (;;) {
    const element = document.getElementById(name);
    if (element?.nextSibling) return element.textContent;
    if (document.readyState !== "loading") throw new Error("This file is cut short. Export it again.");
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}
