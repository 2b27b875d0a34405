// A picture is a scene with sizes, colours and places: what the canvas and the SVG both draw.

import type { Edge, Item, Scene } from "./scene";
import { clean, most } from "./util";

export const font = "Helvetica, Arial, sans-serif";
export const lineHeight = 1.2;

export interface Box {
  item: Item;
  lines: string[];
  fontSize: number;
  width: number;
  height: number;
  x: number; // of its centre
  y: number;
  fill: string;
  stroke: string;
  strokeWidth: number;
}

/** How far to the right of the straight line an arrow's two control points lie. */
export type Bend = [number, number];

export interface Arrow {
  source: Box;
  target: Box;
  width: number;
  colour: string;
  dashed: boolean;
  bend: Bend;
  opens?: Edge["opens"];
}

export interface Frame {
  label: string;
  x: number; // of its centre
  y: number;
  width: number;
  height: number;
}

export interface Picture {
  boxes: Box[];
  arrows: Arrow[];
  frames: Frame[];
  colours: { paper: string; ink: string; line: string };
}

export interface Palette {
  dark: boolean;
  parts: string[];
  heat?: (item: Item) => number; // from 0 to 1
  how?: (item: Item) => string | undefined; // it differs from the base
}

export function heatColour(heat: number, dark: boolean): string {
  if (heat === 0) return dark ? "hsl(222,15%,19%)" : "hsl(222,20%,95%)";
  return `hsl(${Math.round(48 - 42 * heat)},${dark ? 70 : 95}%,${Math.round(dark ? 18 + 20 * heat : 88 - 22 * heat)}%)`;
}

export const changeHues: Record<string, number | undefined> = { added: 135, changed: 42, removed: 0 };

export function changeColour(how: string | undefined, dark: boolean): string {
  if (!how) return heatColour(0, dark);
  return `hsl(${changeHues[how] ?? changeHues.changed},${dark ? "45%,26%" : "80%,82%"})`;
}

function colours(item: Item, { dark, parts, heat, how }: Palette): { fill: string; stroke: string } {
  const grey = dark ? "#5a6378" : "#a9b0bf";
  if (how) return { fill: changeColour(how(item), dark), stroke: grey };
  if (heat) return { fill: heatColour(heat(item), dark), stroke: grey };
  const hue = Math.round(212 + parts.indexOf(item.part) * 137.5) % 360; // the golden angle keeps neighbours apart
  const fill = dark ? `hsl(${hue},35%,24%)` : `hsl(${hue},75%,90%)`;
  return { fill: item.outside ? heatColour(0, dark) : fill, stroke: `hsl(${hue},45%,${dark ? 50 : 58}%)` };
}

function shorten(text: string, keep: "start" | "end", limit: number): string {
  const letters = Array.from(clean(text));
  if (letters.length <= limit) return letters.join("");
  return keep === "start" ? `${letters.slice(0, limit - 1).join("")}…` : `…${letters.slice(1 - limit).join("")}`;
}

function linesOf(item: Item, detailed: boolean): string[] {
  if (item.kind === "part") {
    const lines = item.label.length > 18 ? item.label.split(/(?<=[:,]) (?=.{6})/) : [item.label];
    return lines.map((line) => shorten(line, "end", 30));
  }
  const label = shorten(item.label, "start", 34);
  return detailed && item.detail ? [label, shorten(item.detail, "end", Math.max(label.length, 16))] : [label];
}

/** Sizes and colours a scene. A layout then places it. */
export function paint(scene: Scene, palette: Palette): Picture {
  const ruler = document.createElement("canvas").getContext("2d");
  const largest = most(scene.items, (i) => i.size) || 1;
  const boxes = new Map<Item, Box>();
  for (const item of scene.items) {
    const focus = item.symbol !== undefined && item.symbol === scene.symbol;
    const fontSize = focus
      ? 18
      : Math.round(13 + (["part", "repository"].includes(item.kind) ? 8 : 4) * Math.sqrt(item.size / largest));
    const lines = linesOf(
      item,
      scene.items.some((other) => other !== item && other.label === item.label),
    );
    if (ruler) ruler.font = `${fontSize}px ${font}`;
    const width = most(lines, (line) => ruler?.measureText(line).width ?? 0) + 1.3 * fontSize;
    const height = (lines.length * lineHeight + 0.8) * fontSize;
    boxes.set(item, {
      item,
      lines,
      fontSize,
      width,
      height,
      x: NaN,
      y: NaN,
      strokeWidth: focus ? 3 : 1,
      ...colours(item, palette),
    });
  }
  const light = { paper: "#ffffff", ink: "#1b2130", line: "#b0b7c5" };
  const dark = { paper: "#14171f", ink: "#e6e9f0", line: "#4d566b" };
  const theme = palette.dark ? dark : light;
  const heaviest = most(scene.edges, (e) => e.weight);
  const arrows = scene.edges.flatMap((e): Arrow[] => {
    const [source, target] = [boxes.get(e.from), boxes.get(e.to)];
    const width = 1 + 2.5 * Math.sqrt((e.weight - 1) / Math.max(heaviest, 10));
    const colour = e.cut ? "#e0402f" : theme.line;
    const look = { width: e.opens ? width + 1 : width, colour, dashed: e.confidence === 1 };
    return source && target ? [{ source, target, ...look, bend: [0, 0], opens: e.opens }] : [];
  });
  return { boxes: [...boxes.values()], arrows, frames: [], colours: theme };
}
