// Small helpers for lists, text and elements.

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export const sum = <T>(items: T[], of: (item: T) => number): number => items.reduce((n, item) => n + of(item), 0);
export const most = <T>(items: T[], of: (item: T) => number): number =>
  items.reduce((n, item) => Math.max(n, of(item)), 0);
export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
export const folderOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf("/"), 0)) || ".";

// The first call of toLocaleString would hold up the first view while a locale loads.
const withCommas = (n: number): string => String(n).replace(/\B(?=(\d{3})+$)/g, ",");
export const count = (n: number, noun: string): string => `${withCommas(n)} ${noun}${n === 1 ? "" : "s"}`;

/** Spells out each character that cannot be seen, that reorders text, or that XML forbids. Tabs stay. */
export function clean(text: string): string {
  return text.replace(/(?!\t)[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069\ufffe\uffff]/gu, (c) => {
    const code = c.charCodeAt(0);
    return code < 128 ? `\\x${code.toString(16).padStart(2, "0")}` : `\\u${code.toString(16).padStart(4, "0")}`;
  });
}

/** Makes an element. A string becomes a text node, and so is never read as markup. */
export function h<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Record<string, string>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children) element.append(typeof child === "string" ? clean(child) : child);
  return element;
}

export function byId(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}
