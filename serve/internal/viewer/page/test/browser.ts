// Uses the viewer in Chromium, served and from a file. viewer_test.go makes the graph and runs this.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { checkBends } from "./bends";
import { launch } from "./chromium";
import { checkTies, repositoriesTour } from "./repositories";
import { type User, visit } from "./user";

const { CHROMIUM, VIEWER_URL, VIEWER_FILE, VIEWER_EXCERPT, JOINED_URL, JOINED_FILE } = process.env;
assert(
  CHROMIUM && VIEWER_URL && VIEWER_FILE && VIEWER_EXCERPT && JOINED_URL && JOINED_FILE,
  "run this through go test",
);

const hostile = `</script><img/src=x/onerror=alert(1)>"'&\\x1b[31m`;

async function tour(user: User): Promise<void> {
  const { page, address } = user;
  const download = async (format: string): Promise<Buffer> => {
    const [file] = await Promise.all([page.waitForEvent("download"), page.click(`#${format}`)]);
    return readFileSync(await file.path());
  };

  // From parts to a file by keyboard, and on by the canvas and the source.
  await user.step(() => page.goto(address));
  await user.shows("store", "web");
  assert.deepEqual(await user.texts("#excerpt"), []);
  await page.keyboard.press("ArrowDown");
  await user.step(() => page.keyboard.press("Enter"));
  await user.shows("db.go", "disk.go", "web");
  await user.follow("#nodes", "db.go");
  await user.shows("DB.Save", "Saver", "Saver.Save");
  assert.deepEqual(await user.texts("#source .string"), ['"', "é", '😀"']);
  await user.follow("#source", "flush");
  await user.shows("DB.Save", "flush");
  assert.deepEqual(await user.texts("#possible h2"), ["Possible uses (0)"]);
  await user.follow("#callers", "DB.Save");
  assert.deepEqual(await user.texts("#callers :is(span, small)"), ["Order", "dispatch · web/orders.go:3"]);
  assert.deepEqual(await user.texts("#callees span"), ["flush"]);
  await user.step(() => page.keyboard.press("Escape"));
  await user.choose("kind", "interface");
  await user.shows("Saver");
  await user.step(() => page.click("#map"));
  assert.deepEqual(await user.texts("h1"), ["Saver"]);
  await user.choose("kind", "any");

  // Search, impact and the filters.
  await user.search("FLUSH");
  await user.follow("#panel", "Impact");
  await user.shows("DB.Save", "Order", "flush");
  assert.deepEqual(await user.texts(".hidden"), ["Tests hides 1 symbol on the map. Show"]);
  assert.deepEqual(await user.texts("#impact span"), ["DB.Save", "Order", "TestOrder"]);
  await user.choose("tests", "show");
  await user.enter("hops", "4");
  await user.shows("DB.Save", "Order", "TestOrder", "flush");
  await user.enter("folder", "./store/");
  await user.shows("DB.Save", "flush");
  await user.enter("folder", "");
  await user.choose("confidence", "precise");
  await page.reload();
  await page.locator("body[data-drawn]").waitFor();
  await user.shows("DB.Save", "flush");
  await user.follow("#panel", "Neighbours");
  await user.enter("hops", "1");
  await user.enter("weight", "2");
  assert.deepEqual(await user.texts("#status"), ["2 nodes, 0 of 1 link"]);
  assert.deepEqual(await user.texts(".hidden"), ["Weight hides 1 link on the map. Show"]);

  // What finds no room is still listed, and a neighbouring part keeps its place and its link.
  await user.open("view=part&at=store&nodes=1");
  await user.shows("db.go");
  assert.deepEqual(await user.texts("#undrawn span"), ["disk.go", "web"]);
  await user.open("view=part&at=web&tests=show&nodes=3");
  assert((await user.texts("#nodes span")).includes("store"));
  assert.equal((await user.texts("#undrawn span")).length, 1);
  assert.deepEqual(await user.texts("#status"), ["3 of 4 nodes, 1 link"]);

  // A path, the surprises and the comparison.
  await user.open("view=symbol&at=web/orders.go::Order");
  await page.getByText("Path to…").click();
  await user.find("flush");
  assert.deepEqual(await user.texts("#nodes span"), ["Order", "DB.Save", "flush"]);
  await user.follow("#trail", "shop");
  await user.follow("#panel", "Surprising links");
  await user.shows("db.go", "orders.go");
  await user.follow("#panel", "Changes");
  assert.deepEqual((await user.texts("#changes .row")).sort(), ["goneremoved", "store/disk.gochanged", "unusedadded"]);

  // What is not known is not shown as none.
  await user.open("view=symbol&at=store/disk.go::unused");
  assert.deepEqual(await user.texts("#callers h2, #possible h2"), ["Callers (0)", "Possible uses (0)"]);
  await user.open("view=symbol&at=store/disk.go::Load");
  assert.deepEqual(await user.texts("#callers h2, #possible h2"), ["Callers (none known)", "Possible uses (1)"]);
  assert.deepEqual(await user.texts("#possible small"), ["web/orders.go:4"]);
  await page.locator("#possible code", { hasText: "find().Load()" }).waitFor();
  await user.follow("#panel", "Impact");
  assert.match(await user.text("#panel > p"), /Nothing is known to depend on it; see the possible/);
  await user.open("view=path&at=Order&to=Load");
  assert.match(await user.text("#panel"), /No call chain is known.*Possible uses \(1\)/);
  await user.open("view=path&at=flush&to=Order");
  assert.deepEqual(await user.texts("#reverse span"), ["Order → DB.Save", "DB.Save → flush"]);

  // Lenses, layouts and the theme.
  await user.open("view=files");
  for (const [lens, first] of [
    ["dead", "disk.go1 · store"],
    ["cycles", "1 · web"],
    ["layers", "2 · web"],
    ["coverage", "100 · store"],
    ["changes", "disk.gochanged · store"],
  ] as const) {
    await user.choose("lens", lens);
    assert((await user.texts("#nodes .row"))[0]?.includes(first), lens);
  }
  for (const lens of ["pagerank", "betweenness", "coupling", "core", "hotspots"]) await user.choose("lens", lens);
  const drawings = new Set<string>();
  for (const layout of ["force", "grouped", "layered", "radial"]) {
    await user.choose("layout", layout);
    drawings.add(String(await download("svg")));
  }
  assert.equal(drawings.size, 4);
  assert(![...drawings].join().includes("NaN"));
  await user.choose("theme", "dark");
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(20, 23, 31)");

  // Hostile names and source stay text, on the page and in its exports.
  await user.search("odd");
  assert.deepEqual(await user.texts("h1"), [`odd${hostile}`]);
  assert((await user.texts("#source"))[0]?.includes(`// ${hostile}`));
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

  await user.open("view=symbol&at=nowhere&lens=constructor&layout=x&nodes=-1");
  assert.match((await user.texts("#panel p")).join(), /has no “nowhere”/);
}

async function excerptTour({ page, address }: User): Promise<void> {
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
  await says("#panel p", /Nothing depends on it in this excerpt/);
  await page.click("#trail a");
  await page.reload();
  await says("h1", /^shop$/);
  await page.click("#excerpt a");
  await says("h1", /^flush$/);
}

checkBends();
checkTies();

const browser = await launch(CHROMIUM);
const limit = setTimeout(() => void browser.close(), 300_000);
try {
  await visit(browser, VIEWER_URL, tour);
  await visit(browser, pathToFileURL(VIEWER_FILE).href, tour);
  await visit(browser, pathToFileURL(VIEWER_EXCERPT).href, excerptTour);
  await visit(browser, JOINED_URL, (user) => repositoriesTour(user, hostile));
  await visit(browser, pathToFileURL(JOINED_FILE).href, (user) => repositoriesTour(user, hostile));
} finally {
  clearTimeout(limit);
  await browser.close();
}
