// The chunks that the Go side writes, and how they are fetched.

export interface File {
  key: number;
  path: string;
  language: string;
  package?: string;
  precise: boolean;
  test: boolean;
  lines: number;
  community: number;
  betweenness: number;
  core: number;
  layer: number;
  cyclic: boolean;
  in: number;
  out: number;
  rank: number;
  dead: number;
}

export interface Change {
  path: string;
  id: string;
  kind: string;
  test?: boolean;
  how: string;
  before?: number; // its file in the base
  was?: [first: number, last: number]; // its lines there
}

export interface Overview {
  name: string;
  digest: string;
  files?: File[];
  communities?: { name: string; folder: string }[];
  dependencies?: [from: number, to: number, uses: number, confidence: number][];
  surprises?: { from: number; to: number; uses: number }[];
  compared: boolean;
  changes?: Change[];
  around?: { name: string; kind: string; id?: string }; // in an excerpt, its target
  repository?: string; // its name, if it is one of several
}

export interface Repository {
  name: string;
  local: boolean;
  files: number;
  languages: string[];
}

export interface Tie {
  from: string;
  to: string;
  uses: number;
  requests: number;
  cyclic: boolean;
  summary: string;
}

export interface Repositories {
  repositories: Repository[];
  ties: Tie[];
  notes?: string[];
}

export interface TieUses {
  lists?: { id: string; title: string; total: number; rows: Row[] }[];
}

/** A symbol that the page must enter another repository to show. */
export interface Far {
  repo: string; // as in the URL
  id: string; // there
  kind: string;
  name: string;
  path: string; // which starts with @ and the repository's name
  test?: boolean;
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
  bases?: number[];
  embeds?: number[];
  dead?: boolean;
  test?: boolean;
}

export interface SymbolGraph {
  symbols?: SymbolRecord[];
  links?: [from: number, to: number, confidence: number, count: number][];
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

export interface Text {
  text: string;
  keywords: string;
  pairs: Pair[];
}

export interface Source extends Text {
  declared?: [line: number, column: number, symbol: number, top: number][];
  names?: [line: number, column: number, symbol: number][];
}

export interface OldText extends Text {
  hunks?: [old: number, oldEnd: number, now: number, nowEnd: number][];
}

/** A place in an answer. answer.go says what the fields mean. */
export interface Row {
  symbol?: number;
  file?: number;
  line?: number;
  path?: string;
  text?: string;
  confidence?: number;
  marks?: string[];
  callee?: string;
  chain?: number;
  distance?: number;
  reason?: string;
  via?: number;
  cut?: boolean;
  unresolved?: boolean;
  spells?: string;
  uses?: number[];
  far?: Far;
}

export interface Answer<List = Row[]> {
  rows?: List;
  possible?: List; // absent if the answer makes no claim on them
  reverse?: Row[];
  unproven?: boolean;
  notes?: string[];
}

export interface Relatives<List = Row[]> {
  callers: Answer<List>;
  callees: Answer<List>;
  references?: Row[];
  implementations?: Row[];
}

export interface Cycle {
  members: string[];
  cuts: { from: string; to: string; uses: number; files: [number, number]; at: Row }[];
}

export interface Findings {
  method: string;
  hotspots?: { symbol: number; score: number; reason: string }[];
  cycles?: Cycle[];
  notes?: string[];
}

export const confidences = ["precise", "dispatch", "inferred"];

export const standalone = document.documentElement.dataset.embedded === "true";

/** The repository that this page was loaded for, or "" for the local one. */
export const entered = new URLSearchParams(location.hash.slice(1)).get("repo") ?? "";

const mostKept = 400;

/** Reads the chunks of one graph, and keeps the latest. */
export class Chunks {
  private readonly kept = new Map<string, Promise<unknown>>();

  constructor(private readonly digest: string) {}

  get<T>(name: string, args: Record<string, string> = {}): Promise<T> {
    const address = addressOf(name, { ...args, digest: this.digest });
    let chunk = this.kept.get(address);
    if (!chunk) {
      chunk = read(address);
      chunk.catch(() => this.kept.delete(address));
    }
    this.kept.delete(address);
    this.kept.set(address, chunk);
    const [oldest] = this.kept.keys();
    if (oldest && this.kept.size > mostKept) this.kept.delete(oldest);
    return chunk as Promise<T>;
  }
}

function addressOf(name: string, args: Record<string, string> = {}): string {
  if (standalone) return entered ? `@${entered}/${name}` : name;
  return `${name}?${new URLSearchParams({ ...args, repo: entered }).toString()}`;
}

/** Reads a chunk that needs no digest. */
export const load = <T>(name: string): Promise<T> => read(addressOf(name));

/** Reads a chunk, from the page itself if it is standalone. */
async function read<T>(address: string): Promise<T> {
  if (standalone) {
    const text = atob(await embedded(address));
    const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    return (await new Response(stream).json()) as T;
  }
  const response = await fetch(`data/${address}`).catch(() => {
    throw new Error("The server does not answer. Run cg ui again.");
  });
  if (response.status === 409) {
    location.reload(); // the server has another graph, in which this page's keys mean something else
    return new Promise(() => undefined);
  }
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()) as T;
}

/** Reloads the page whenever the server has another graph, but not while a field is being typed in. */
export function follow(digest: string): void {
  const check = async (): Promise<void> => {
    if (!document.hidden && !document.activeElement?.matches("input")) {
      if ((await load<string>("digest").catch(() => digest)) !== digest) return location.reload();
    }
    setTimeout(() => void check(), 2000);
  };
  if (!standalone) setTimeout(() => void check(), 2000);
}

// The document may still be arriving. A chunk is whole once something follows it.
async function embedded(name: string): Promise<string> {
  for (;;) {
    const element = document.getElementById(name);
    if (element?.nextSibling) return element.textContent;
    if (document.readyState !== "loading") {
      const lacks = entered && name.endsWith("/overview") ? `has no repository “${entered}”` : "is cut short";
      throw new Error(`This file ${lacks}. Export it again.`);
    }
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}
