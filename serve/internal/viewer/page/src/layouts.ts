// Layouts place a picture's boxes so that none covers another. The same picture gets the same places.

import { forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";
import type { Box, Frame, Picture } from "./picture";
import { groupBy, most, sum } from "./util";

type Rectangle = Omit<Frame, "label">;
/** The aspect is the width of the screen's map over its height. */
type Layout = (picture: Picture, aspect: number) => void;

const gap = 18;

/** Returns the width at which the rectangles, with so much room each, fill the screen's shape. */
function widthFor(all: Rectangle[], aspect: number, room: number): number {
  return Math.sqrt(room * aspect * sum(all, (r) => (r.width + gap) * (r.height + gap)));
}

/** Pushes overlapping boxes apart, each pair along the shorter way out. */
function separate(boxes: Box[], rounds: number): void {
  for (let moved = true; moved && rounds-- > 0;) {
    moved = false;
    boxes.forEach((a, i) => {
      for (const b of boxes.slice(0, i)) {
        const x = (a.width + b.width) / 2 + gap - Math.abs(a.x - b.x);
        const y = (a.height + b.height) / 2 + gap - Math.abs(a.y - b.y);
        if (x < 1 || y < 1) continue;
        const axis = x < y ? "x" : "y";
        const push = (Math.min(x, y) / 2) * (a[axis] < b[axis] ? -1 : 1);
        a[axis] += push;
        b[axis] -= push;
        moved = true;
      }
    });
  }
}

const force: Layout = ({ boxes, arrows }, aspect) => {
  forceSimulation(boxes)
    .force("links", forceLink(arrows.map(({ source, target }) => ({ source, target }))).distance(70))
    .force("charge", forceManyBody().strength(-400))
    .force("x", forceX().strength(0.12))
    .force("y", forceY().strength(0.12))
    .stop()
    .tick(200);
  // The forces give the order. Blending each place with its rank then evens out the crowded middle.
  const width = Math.max(widthFor(boxes, aspect, 2.6), Math.min(110 * boxes.length, 850));
  for (const [axis, length] of [
    ["x", width],
    ["y", width / aspect],
  ] as const) {
    const sorted = [...boxes].sort((a, b) => a[axis] - b[axis]);
    const [low, high] = [sorted[0]?.[axis] ?? 0, sorted.at(-1)?.[axis] ?? 0];
    sorted.forEach((box, rank) => {
      box[axis] = (length * ((box[axis] - low) / (high - low || 1) + rank / boxes.length)) / 2;
    });
  }
  separate(boxes, 300);
};

/** Sets rectangles in centred rows from top downwards, and returns where they end. */
function packRows(all: Rectangle[], width: number, top: number): number {
  let used = Infinity;
  let row = 0;
  const rows = groupBy(all, (r) => {
    used += r.width + gap;
    if (used > width) [used, row] = [r.width, row + 1];
    return row;
  });
  for (const members of rows.values()) {
    let left = (gap - sum(members, (r) => r.width + gap)) / 2;
    const height = most(members, (r) => r.height);
    for (const r of members) {
      [r.x, r.y] = [left + r.width / 2, top + height / 2];
      left += r.width + gap;
    }
    top += height + gap;
  }
  return top - gap;
}

const grouped: Layout = (picture, aspect) => {
  const groups = [...groupBy(picture.boxes, (b) => b.item.group)].map(([label, boxes]) => {
    const height = packRows(boxes, widthFor(boxes, 2, 1.2), 1.8 * gap) + gap;
    const width = Math.max(2 * most(boxes, (b) => b.x + b.width / 2), 7 * label.length) + 2 * gap;
    return { boxes, frame: { label, width, height, x: 0, y: 0 } };
  });
  picture.frames = groups.map((g) => g.frame).sort((a, b) => b.height - a.height);
  packRows(picture.frames, widthFor(picture.frames, aspect, 1.25), 0);
  for (const { boxes, frame } of groups) {
    for (const box of boxes) [box.x, box.y] = [box.x + frame.x, box.y + frame.y - frame.height / 2];
  }
};

// What uses stands above what is used. A cycle is opened at the box that most uses the rest.
const layered: Layout = ({ boxes, arrows }, aspect) => {
  const into = groupBy(arrows, (a) => a.target);
  const outOf = groupBy(arrows, (a) => a.source);
  const depths = new Map<Box, number>();
  const urgency = (box: Box): number => {
    const users = sum(into.get(box) ?? [], (a) => Number(!depths.has(a.source)));
    return users ? sum(outOf.get(box) ?? [], (a) => Number(!depths.has(a.target))) - users : Infinity;
  };
  while (depths.size < boxes.length) {
    const next = boxes.filter((b) => !depths.has(b)).reduce((a, b) => (urgency(b) > urgency(a) ? b : a));
    depths.set(
      next,
      most(into.get(next) ?? [], (a) => (depths.get(a.source) ?? -1) + 1),
    );
  }
  const pull = (box: Box): number => {
    const above = into.get(box) ?? [];
    return sum(above, (a) => a.source.x || 0) / (above.length || 1);
  };
  let top = 0;
  for (const [, layer] of [...groupBy(boxes, (b) => depths.get(b) ?? 0)].sort(([a], [b]) => a - b)) {
    layer.sort((a, b) => pull(a) - pull(b));
    top = packRows(layer, Math.max(widthFor(boxes, aspect, 3), 700), top) + 3 * gap;
  }
  const stretch = Math.min((aspect * top) / (2 * most(boxes, (b) => Math.abs(b.x) + b.width)), 2.5);
  for (const box of boxes) box.x *= Math.max(stretch, 1);
};

// The first box is in the middle, and the rest lie on rings, the nearest or most telling innermost.
const radial: Layout = ({ boxes }, aspect) => {
  const waiting = [...boxes];
  for (let ring = 0; waiting.length > 0; ring++) {
    const same = waiting.filter((b) => b.item.distance === waiting[0]?.item.distance).length;
    const members = waiting.splice(0, Math.min(same, 8 * ring || 1));
    members.sort((a, b) => a.item.group.localeCompare(b.item.group));
    members.forEach((box, i) => {
      const angle = (2 * Math.PI * (i + (ring % 2) / 2)) / members.length;
      [box.x, box.y] = [115 * ring * Math.max(aspect, 1.2) * Math.sin(angle), -105 * ring * Math.cos(angle)];
    });
  }
  separate(boxes, 300);
};

export const layouts = new Map(Object.entries({ force, grouped, layered, radial }));
