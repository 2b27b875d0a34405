// Bends arrows round the boxes in their way, since one that passes behind a box seems to start or end there.

import type { Arrow, Bend, Box, Picture } from "./picture";

export interface Point {
  x: number;
  y: number;
}

/** How far along an arrow its two control points lie. */
export const stations = [0.33, 0.67] as const;

const clearance = 7;
const mostArrows = 300; // more cannot be told apart anyway, and would take long

const offsets = [0, 12, 24, 38, 54, 72, 94, 120, 150, 190].flatMap((n) => (n ? [n, -n] : [0]));
const effort = ([a, b]: Bend): number => Math.abs(a) + Math.abs(b) + Math.abs(a - b);
const gentlestFirst = offsets.flatMap((a) => offsets.map((b): Bend => [a, b])).sort((a, b) => effort(a) - effort(b));

const between = (a: Point, b: Point, t: number): Point => ({ x: a.x + (b.x - a.x) * t, y: a.y + (b.y - a.y) * t });

/** Returns where the line from the middle of a box to a point leaves the box. */
function borderPoint(box: Box, to: Point): Point {
  return between(box, to, Math.min(box.width / Math.abs(to.x - box.x), box.height / Math.abs(to.y - box.y), 2) / 2);
}

function controls({ source, target }: Arrow, bend: Bend): [Point, Point] {
  const [dx, dy] = [target.x - source.x, target.y - source.y];
  const length = Math.hypot(dx, dy) || 1;
  const control = (i: 0 | 1): Point => {
    const { x, y } = between(source, target, stations[i]);
    return { x: x - (dy * bend[i]) / length, y: y + (dx * bend[i]) / length };
  };
  return [control(0), control(1)];
}

/** Returns points along an arrow as Cytoscape draws it: two quadratic curves that meet between the control points. */
export function curvePoints(arrow: Arrow, bend: Bend): Point[] {
  const { source, target } = arrow;
  if (effort(bend) === 0) return [borderPoint(source, target), borderPoint(target, source)];
  const [first, second] = controls(arrow, bend);
  const [start, middle, end] = [borderPoint(source, first), between(first, second, 0.5), borderPoint(target, second)];
  const points = [start];
  for (let t = 1 / 8; t <= 1; t += 1 / 8) points.push(between(between(start, first, t), between(first, middle, t), t));
  for (let t = 1 / 8; t <= 1; t += 1 / 8) points.push(between(between(middle, second, t), between(second, end, t), t));
  return points;
}

/** Tells whether a line through the points comes within a margin of the box. */
export function touches(points: Point[], box: Box, margin: number): boolean {
  const [w, h] = [box.width / 2 + margin, box.height / 2 + margin];
  return points.some((b, i) => {
    const a = points[i - 1] ?? b;
    const dx = (b.x - a.x) / 2;
    const dy = (b.y - a.y) / 2;
    const x = a.x + dx - box.x;
    const y = a.y + dy - box.y;
    return (
      Math.abs(x) < w + Math.abs(dx) &&
      Math.abs(y) < h + Math.abs(dy) &&
      Math.abs(x * dy - y * dx) <= w * Math.abs(dy) + h * Math.abs(dx)
    );
  });
}

/** Returns the gentlest allowed bend among those that meet the fewest boxes. */
function bestBend(arrow: Arrow, boxes: Box[], allowed: Bend[]): Bend {
  const { source, target } = arrow;
  const reach = Math.hypot(target.x - source.x, target.y - source.y) / 2;
  const near = boxes.filter((b) => b !== source && b !== target && touches([source, target], b, reach));
  let best: Bend = [0, 0];
  let least = Infinity;
  for (const bend of allowed) {
    if (least === 0) break;
    if (least < Infinity && Math.max(Math.abs(bend[0]), Math.abs(bend[1])) > reach) continue;
    // Cytoscape draws no arrow with a control point inside one of its ends.
    const inside = (p: Point): boolean => touches([p], source, clearance) || touches([p], target, clearance);
    if (effort(bend) > 0 && controls(arrow, bend).some(inside)) continue;
    const points = curvePoints(arrow, bend);
    let cost = 0;
    for (const box of near) {
      if (cost < least && touches(points, box, clearance)) cost += touches(points, box, 1) ? 4 : 1;
    }
    if (cost < least) [best, least] = [bend, cost];
  }
  return best;
}

/** Bends the arrows of a picture whose boxes are placed. */
export function bendArrows({ boxes, arrows }: Pick<Picture, "boxes" | "arrows">): void {
  const obstacles = arrows.length > mostArrows ? [] : boxes;
  const byEnds = new Map<Box, Map<Box, Arrow>>(boxes.map((b) => [b, new Map<Box, Arrow>()]));
  for (const arrow of arrows) byEnds.get(arrow.source)?.set(arrow.target, arrow);
  const done = new Set<Arrow>();
  for (const arrow of arrows) {
    // Two opposite arrows keep apart. Each sees the other's bend mirrored and from the far end.
    const opposite = byEnds.get(arrow.target)?.get(arrow.source);
    const apart = ([a, b]: Bend): boolean => {
      if (!opposite) return true;
      if (!done.has(opposite)) return Math.abs(a + b) >= 24;
      const [near, far] = [a + opposite.bend[1], b + opposite.bend[0]];
      return Math.min(near, far) >= 20 || Math.max(near, far) <= -20;
    };
    arrow.bend = bestBend(arrow, obstacles, opposite ? gentlestFirst.filter(apart) : gentlestFirst);
    done.add(arrow);
  }
}
