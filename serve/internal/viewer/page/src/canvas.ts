// Draws a picture with Cytoscape, which also pans, zooms and drags.

import cytoscape from "cytoscape";
import { bendArrows, stations } from "./bends";
import { type Arrow, type Box, font, lineHeight, type Picture } from "./picture";
import type { Item } from "./scene";
import { go } from "./state";
import { clean } from "./util";

const margin = 24;

function styles({ ink, line }: Picture["colours"]): cytoscape.StylesheetJson {
  const node = { label: "data(label)", width: "data(width)", height: "data(height)", "font-family": font, color: ink };
  return [
    { selector: "node", style: { ...node, shape: "round-rectangle", "text-wrap": "wrap", "line-height": lineHeight } },
    {
      selector: ".box",
      style: {
        "text-valign": "center",
        "font-size": "data(fontSize)",
        "background-color": "data(fill)",
        "border-color": "data(stroke)",
        "border-width": "data(strokeWidth)",
      },
    },
    {
      selector: ".frame",
      style: {
        "text-margin-y": 22,
        "font-size": 13,
        "background-color": line,
        "background-opacity": 0.14,
        events: "no",
      },
    },
    {
      selector: "edge",
      style: {
        width: "data(width)",
        "curve-style": "straight",
        "line-color": "data(colour)",
        "target-arrow-color": "data(colour)",
        "target-arrow-shape": "triangle",
        "arrow-scale": 0.9,
        events: "no",
      },
    },
    {
      selector: "edge[bend]",
      style: {
        "curve-style": "unbundled-bezier",
        "edge-distances": "node-position",
        "control-point-weights": [...stations],
        "control-point-distances": "data(bend)",
      },
    },
    { selector: "edge[arrow]", style: { events: "yes" } },
    { selector: ".dashed", style: { "line-style": "dashed", "border-style": "dashed" } },
    { selector: ".faded", style: { opacity: 0.22 } },
  ];
}

export class Canvas {
  private readonly cy: cytoscape.Core;
  private boxes: Box[] = [];
  private arrows: Arrow[] = [];

  constructor(private readonly container: HTMLElement) {
    this.cy = cytoscape({ container, minZoom: 0.05, maxZoom: 4, autounselectify: true, boxSelectionEnabled: false });
    const on = (event: string, act: (box: Box, node: cytoscape.NodeSingular) => void): void => {
      this.cy.on(event, ".box", (e) => {
        const node = e.target as cytoscape.NodeSingular;
        const box = this.boxes[Number(node.id())];
        if (box) act(box, node);
      });
    };
    on("tap", (box) => go(box.item.opens));
    this.cy.on("tap", "edge", (e) => {
      const opens = this.arrows[Number((e.target as cytoscape.EdgeSingular).data("arrow"))]?.opens;
      if (opens) go(opens);
    });
    this.cy.on("mouseover", "edge", () => (container.style.cursor = "pointer"));
    this.cy.on("mouseout", "edge", () => this.highlight());
    on("mouseover", (box) => this.highlight(box.item));
    on("mouseout", () => this.highlight());
    on("dragfree", (box, node) => {
      Object.assign(box, node.position());
      bendArrows({ boxes: this.boxes, arrows: this.arrows });
      this.cy.edges().remove();
      this.cy.add(this.edges());
    });
    this.cy.on("resize", () => this.fit());
  }

  get aspect(): number {
    return (this.container.clientWidth || 1) / (this.container.clientHeight || 1);
  }

  draw({ boxes, arrows, frames, colours }: Picture): void {
    this.boxes = boxes;
    this.arrows = arrows;
    this.cy.elements().remove();
    this.cy.style(styles(colours));
    this.cy.add([
      ...frames.map(({ x, y, label, ...size }) => ({
        data: { ...size, label: clean(label) },
        position: { x, y },
        classes: "frame",
      })),
      ...boxes.map(({ x, y, item, lines, ...look }, i) => ({
        data: { ...look, id: String(i), label: lines.join("\n") },
        position: { x, y },
        classes: item.outside ? "box dashed" : "box",
      })),
      ...this.edges(),
    ]);
    this.highlight();
    this.cy.resize();
  }

  private edges(): cytoscape.ElementDefinition[] {
    const { boxes, arrows } = this;
    return arrows.map(({ source, target, width, colour, dashed, bend, opens }, arrow) => ({
      data: {
        source: String(boxes.indexOf(source)),
        target: String(boxes.indexOf(target)),
        width,
        colour,
        ...(bend.some(Boolean) && { bend }),
        ...(opens && { arrow }),
      },
      classes: dashed ? "dashed" : "",
    }));
  }

  /** Fades all but an item and its neighbours, or nothing. */
  highlight(item?: Item): void {
    const node = this.cy.getElementById(String(this.boxes.findIndex((b) => b.item === item)));
    this.cy.elements().removeClass("faded");
    if (item) this.cy.elements().not(node.closedNeighborhood()).addClass("faded");
    this.container.style.cursor = item ? "pointer" : "";
    this.container.title = item ? clean(item.kind === "part" ? `${item.label}, ${item.detail}` : item.id) : "";
  }

  fit(): void {
    this.cy.fit(undefined, margin);
    if (this.cy.zoom() > 1.25) this.cy.zoom(1.25).center();
  }

  zoom(factor: number): void {
    this.cy.zoom({
      level: this.cy.zoom() * factor,
      renderedPosition: { x: this.cy.width() / 2, y: this.cy.height() / 2 },
    });
  }

  pan(x: number, y: number): void {
    this.cy.panBy({ x, y });
  }

  png(paper: string): Blob {
    return this.cy.png({ output: "blob", full: true, scale: 2, bg: paper });
  }
}
