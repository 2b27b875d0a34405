// Uses the viewer in Chromium, served and from a file. viewer_test.go makes the graph and runs this.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { checkBends } from "./bends";
import { launch } from "./chromium";

const { CHROMIUM, VIEWER_URL, VIEWER_FILE, VIEWER_EXCERPT } = process.env;
assert(CHROMIUM && VIEWER_URL && VIEWER_FILE && VIEWER_EXCERPT, "run this through go test");

const hostile = `</script><img/src=x/onerror=alert(1)>"'&\\x1b[31m`;

async function tour(page: Page, address: string): Promise<void> {
  /** Does something that changes the URL, and waits until that is drawn. */
  const step = async (act: () => Promise<unknown>): Promise<void> => {
    const before = await page.evaluate(() => document.body.dataset.drawn);
    await act();
    await page.locator("body[data-drawn]").waitFor();
    while ((await page.evaluate(() => document.body.dataset.drawn)) === before) await page.waitForTimeout(10);
  };
  const texts = (selector: string): Promise<string[]> => page.locator(selector).allTextContents();
  const shows = async (...labels: string[]): Promise<void> =>
    assert.deepEqual((await texts("#nodes span")).sort(), labels);
  const follow = (within: string, text: string): Promise<void> =>
    step(() => page.locator(within).getByText(text, { exact: true }).dispatchEvent("click"));
  const choose = (name: string, value: string): Promise<void> => step(() => page.selectOption(`[name=${name}]`, value));
  const enter = (name: string, value: string): Promise<void> =>
    step(() => page.fill(`[name=${name}]`, value).then(() => page.locator(`[name=${name}]`).blur()));
  const find = (text: string): Promise<void> =>
    step(() => page.keyboard.insertText(text).then(() => page.keyboard.press("Enter")));
  const search = (text: string): Promise<void> => page.keyboard.press("/").then(() => find(text));
  const download = async (format: string): Promise<Buffer> => {
    const [file] = await Promise.all([page.waitForEvent("download"), page.click(`#${format}`)]);
    return readFileSync(await file.path());
  };

  // From parts to a file by keyboard, and on by the canvas and the source.
  await step(() => page.goto(address));
  await shows("store", "web");
  assert.deepEqual(await texts("#excerpt"), []);
  await page.keyboard.press("ArrowDown");
  await step(() => page.keyboard.press("Enter"));
  await shows("db.go", "disk.go", "web");
  await follow("#nodes", "db.go");
  await shows("DB.Save", "Saver", "Saver.Save");
  assert.deepEqual(await texts("#source .string"), ['"', "é", '😀"']);
  await follow("#source", "flush");
  await shows("DB.Save", "flush");
  assert.deepEqual(await texts("#possible h2"), ["Possible uses (0)"]);
  await follow("#callers", "DB.Save");
  assert.deepEqual(await texts("#callers .row > *"), ["Order", "dispatch · web/orders.go"]);
  assert.deepEqual(await texts("#callees span"), ["flush"]);
  assert.deepEqual(await texts("#possible .row > *"), ["web/orders.go:3", "s.Save(); find().Save()"]);
  await step(() => page.keyboard.press("Escape"));
  await choose("kind", "interface");
  await shows("Saver");
  await step(() => page.click("#map"));
  assert.deepEqual(await texts("h1"), ["Saver"]);
  await choose("kind", "any");

  // Search, impact and the filters.
  await search("FLUSH");
  await follow("#panel", "Impact");
  await shows("DB.Save", "Order", "Saver.Save", "flush");
  await choose("tests", "show");
  await enter("hops", "4");
  await shows("DB.Save", "Order", "Saver.Save", "TestOrder", "flush");
  await enter("folder", "./store/");
  await shows("DB.Save", "Saver.Save", "flush");
  await choose("confidence", "precise");
  await page.reload();
  await page.locator("body[data-drawn]").waitFor();
  await shows("DB.Save", "flush");
  await enter("weight", "2");
  assert.deepEqual(await texts("#status"), ["2 nodes, 0 of 1 link"]);

  // What finds no room is still listed, and a neighbouring part keeps its place and its link.
  await step(() => page.goto(`${address}#view=part&at=store&nodes=1`));
  await shows("db.go");
  assert.deepEqual(await texts("#undrawn span"), ["disk.go", "web"]);
  await step(() => page.goto(`${address}#view=part&at=web&tests=show&nodes=3`));
  assert((await texts("#nodes span")).includes("store"));
  assert.equal((await texts("#undrawn span")).length, 1);
  assert.deepEqual(await texts("#status"), ["3 of 4 nodes, 1 link"]);

  // A path, the surprises and the comparison.
  await step(() => page.goto(`${address}#view=symbol&at=web/orders.go::Order`));
  await page.getByText("Path to…").click();
  await find("flush");
  assert.deepEqual(await texts("#nodes span"), ["Order", "Saver.Save", "DB.Save", "flush"]);
  await follow("#trail", "shop");
  await follow("#panel", "Surprising links");
  await shows("db.go", "orders.go");
  await follow("#panel", "Changes");
  assert.deepEqual((await texts("#changes .row")).sort(), [
    "store/disk.go::goneremoved",
    "store/disk.go::unusedadded",
    "store/disk.gochanged",
  ]);

  // Lenses, layouts and the theme.
  await follow("#panel", "All files");
  for (const [lens, first] of [
    ["dead", "disk.go1 · store"],
    ["cycles", "1 · web"],
    ["layers", "2 · web"],
    ["coverage", "100 · store"],
    ["changes", "disk.go1 · store"],
  ] as const) {
    await choose("lens", lens);
    assert((await texts("#nodes .row"))[0]?.includes(first), lens);
  }
  for (const lens of ["pagerank", "betweenness", "coupling", "core", "hotspots"]) await choose("lens", lens);
  const drawings = new Set<string>();
  for (const layout of ["force", "grouped", "layered", "radial"]) {
    await choose("layout", layout);
    drawings.add(String(await download("svg")));
  }
  assert.equal(drawings.size, 4);
  assert(![...drawings].join().includes("NaN"));
  await choose("theme", "dark");
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(20, 23, 31)");

  // Hostile names and source stay text, on the page and in its exports.
  await search("odd");
  assert.deepEqual(await texts("h1"), [`odd${hostile}`]);
  assert((await texts("#source"))[0]?.includes(`// ${hostile}`));
  assert.equal(await page.locator("img").count(), 0);
  assert.equal((await download("png")).toString("latin1", 1, 4), "PNG");
  const { nodes } = JSON.parse(String(await download("json"))) as { nodes: { label: string }[] };
  assert.equal(nodes[0]?.label, `odd${hostile.replace("\\x1b", "\x1b")}`);
  const labels = await page.evaluate(
    (svg) =>
      [...new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("text, parsererror")].map(
        (e) => e.textContent,
      ),
    String(await download("svg")),
  );
  assert.deepEqual(labels, [`${`odd${hostile}`.slice(0, 33)}…`]);

  await step(() => page.goto(`${address}#view=symbol&at=nowhere&lens=constructor&layout=x&nodes=-1`));
  assert.match((await texts("#panel p")).join(), /has no “nowhere”/);
}

async function excerptTour(page: Page, address: string): Promise<void> {
  const says = async (selector: string, text: RegExp): Promise<void> => {
    await page.locator(selector).filter({ hasText: text }).waitFor();
    assert.match(
      await page.innerText("#excerpt"),
      /excerpt around store\/disk.go::flush.*counts cover only the excerpt/,
    );
  };
  await page.goto(address);
  await says("h1", /^flush$/);
  await page.click("#callers a");
  await says("#callers h2", /^Callers in this excerpt \(0\)$/);
  await page.getByText("Impact").click();
  await says("#panel p", /used by 0 symbols in 0 files in this excerpt/);
  await page.click("#trail a");
  await page.reload();
  await says("h1", /^shop$/);
  await page.click("#excerpt a");
  await says("h1", /^flush$/);
}

checkBends();

const browser = await launch(CHROMIUM);
const limit = setTimeout(() => void browser.close(), 300_000);
try {
  for (const [address, visit] of [
    [VIEWER_URL, tour],
    [pathToFileURL(VIEWER_FILE).href, tour],
    [pathToFileURL(VIEWER_EXCERPT).href, excerptTour],
  ] as const) {
    const page = await browser.newPage();
    const faults: string[] = [];
    page.on("console", (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => request.url().startsWith(address) || faults.push(`asked for ${request.url()}`));
    await visit(page, address).finally(() => assert.deepEqual(faults, [], address));
    await page.close();
  }
} finally {
  clearTimeout(limit);
  await browser.close();
}
