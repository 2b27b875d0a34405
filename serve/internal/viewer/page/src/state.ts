// All that decides what is shown. It lives in the URL's fragment, so history and links just work.

const defaults = {
  repo: "", // another repository than the local one
  view: "parts",
  at: "", // the part's name, the file's path or the symbol's id
  to: "", // where a path or a tie ends
  line: "", // to mark in the source
  source: "small",
  lens: "parts",
  layout: "auto",
  kind: "any",
  folder: "",
  tests: "hide",
  confidence: "inferred",
  weight: "1",
  hops: "", // each view has its own default
  links: "strongest",
  nodes: "40",
  theme: "auto",
};

export type State = typeof defaults;
export type Setting = keyof State;

const settings = Object.keys(defaults) as Setting[];

/** Chooses the view that an address without one shows. */
export function openOn(view: Partial<State>): void {
  Object.assign(defaults, view);
}

let latest: { hash: string; state: State } | undefined; // each link on the page asks for it

export function current(): Readonly<State> {
  if (latest?.hash === location.hash) return latest.state;
  const given = new URLSearchParams(location.hash.slice(1));
  const state = { ...defaults };
  for (const name of settings) state[name] = given.get(name) ?? state[name];
  latest = { hash: location.hash, state };
  return state;
}

/** Returns the address of the current view with some changes. */
export function href(changes: Partial<State>): string {
  const state = { ...current(), ...(changes.view && { at: "", to: "", line: "" }), ...changes };
  const pairs = settings.filter((name) => state[name] !== defaults[name]).map((name) => [name, state[name]]);
  return `#${new URLSearchParams(pairs).toString().replaceAll("%2F", "/").replaceAll("%3A", ":")}`;
}

export function go(changes: Partial<State>): void {
  location.hash = href(changes);
}

export function positive(text: string, otherwise: number): number {
  return Number(text) >= 1 ? Math.floor(Number(text)) : otherwise;
}
