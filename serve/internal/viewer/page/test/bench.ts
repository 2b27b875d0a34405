// Times the first view of a running `cg ui`, or of an exported page: npm run bench -- URL [PICTURE.png]

import assert from "node:assert/strict";
import { launch } from "./chromium";

const [address, picture] = process.argv.slice(2);
assert(address, "usage: npm run bench -- URL [PICTURE.png]");

const runs = 9;
const browser = await launch(process.env.CHROMIUM ?? "/usr/bin/chromium");
try {
  const times: number[] = [];
  for (let run = 1; run <= runs; run++) {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } }); // with empty caches
    await page.goto(address, { waitUntil: "commit" });
    const drawn = await page.waitForFunction(() => performance.getEntriesByName("drawn")[0]?.startTime, null, {
      polling: 500, // since looking takes time too
    });
    times.push(Math.round(Number(await drawn.jsonValue())));
    if (picture && run === runs) await page.screenshot({ path: picture });
    await page.close();
  }
  const median = [...times].sort((a, b) => a - b)[(runs - 1) / 2];
  console.log(`From navigation to the first view: ${String(median)} ms, the median of ${times.join(", ")}`);
} finally {
  await browser.close();
}
