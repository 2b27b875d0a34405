// Uses the views of several repositories. repositories_test.go makes their graphs.

import assert from "node:assert/strict";
import { type Edge, type Item, limitScene, type Scene } from "../src/scene";
import type { State } from "../src/state";
import type { User } from "./user";

/** Four clients of four services are drawn with all their ties. */
export function checkTies(): void {
  const items = Array.from({ length: 8 }, (_, size) => ({ size }) as Item);
  const edges = items.slice(0, 4).flatMap((from) => items.slice(4).map((to) => ({ from, to, weight: 1 }) as Edge));
  const scene: Scene = { title: "", note: "", items, edges, layout: "layered", ties: [] };
  assert.equal(limitScene(scene, {} as State, () => 0).edges.length, 16);
}

export async function repositoriesTour(user: User, hostile: string): Promise<void> {
  const { page, address } = user;
  const web = hostile.replaceAll("/", " ");

  await user.step(() => page.goto(address));
  await user.shows(web, "billing", "units");
  assert.deepEqual(await user.texts("#ties :is(span, small)"), [
    ...["billing → units", "1 use; requires example.test/units v1.0.0, not v1.2.0"],
    ...[`${web} → billing`, "1 request"],
  ]);
  assert.deepEqual(await user.texts(".note"), ["maps.db.zst is damaged"]);

  // With two nodes, the arrow between them is in the middle of the map.
  await user.enter("nodes", "2");
  await user.step(() => page.click("#map"));
  assert.deepEqual(await user.texts("h1"), ["billing → units"]);
  assert.deepEqual(await user.texts("#uses :is(span, small, code)"), [
    ...["Total", "Round · @billing/bill.go:2", "func Total() { units.Round() }"],
  ]);
  await user.enter("nodes", "40");

  // A use leads into its repository, and a callee back.
  await user.follow("#uses", "Total");
  assert.deepEqual(await user.texts("#trail a"), ["Repositories", "billing", "other files", "bill.go", "Total"]);
  await user.follow("#callees", "Round");
  assert.equal(user.setting("repo"), null);
  assert.deepEqual(await user.texts("#callers :is(span, small)"), ["Total", "@billing/bill.go:2"]);
  await user.shows("@billing Total", "Round");
  await user.follow("#panel", "Impact");
  assert.match(await user.text("#impact"), /Total.*@billing\/bill.go/);
  assert.doesNotMatch(await user.text("#panel > p"), /Nothing/);

  // A name stays text, on the way into its repository too.
  await user.follow("#trail", "Repositories");
  await user.follow("#ties", `${web} → billing`);
  assert.deepEqual(await user.texts("#requests small"), [`inferred · GET /total · @${web}/web.go:2`]);
  await user.follow("#nodes", web);
  assert.deepEqual(await user.texts("h1"), [web]);
  await user.shows("web.go");
  assert.equal(await page.locator("img").count(), 0);
  await user.step(() => page.goBack());
  assert.deepEqual(await user.texts("#requests span"), ["Show"]);
}
