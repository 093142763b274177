// Takes the pictures in docs/, or in the folder given. "make table-pictures" runs it.

import path from "node:path";

import { Table, launch, root } from "./harness.js";

const browser = await launch();

async function picture(name, args, pose) {
  const table = await Table.open(browser, args, { viewport: { width: 1280, height: 760 }, deviceScaleFactor: 1.25 });
  try {
    await pose(table, table.page);
    await table.page.waitForTimeout(1500); // the scenery is painted again after zooming
    await table.drawn();
    await table.page.screenshot({ path: path.join(process.argv[2] ?? path.join(root, "docs"), name), type: "jpeg", quality: 86 });
  } finally {
    await table.close();
  }
}

/** Zooms in on a point of the table by so many notches of the wheel. */
async function zoom(table, point, notches) {
  await table.page.mouse.move(...(await table.pixel(point)));
  await table.page.mouse.wheel(0, -100 * notches);
  await table.drawn();
}

try {
  await picture("table.jpg", ["assassin", "--set", "sentries=3", "--seed", "5"], async (table, page) => {
    await table.start("assassin", ["", "scripted"]);
    let report = await table.next();
    for (; report.view.turn < 2 || report.view.decision.question !== "move"; report = await table.next(report.ask.decision)) {
      const { question } = report.view.decision;
      if (question === "deploy") await table.clickAt([0, 9]);
      else if (question === "move") await table.clickAt([2, 10]);
      else await page.keyboard.press("1");
    }
    if (report.view.markers.length > 0) throw new Error("the alarm is up, so the picture would have no arcs: try another seed");
    await page.click("#hints");
    await zoom(table, [12, 12], 2);
    await page.mouse.move(...(await table.pixel([5.6, 6.6])));
  });

  await picture("table-snatch.jpg", ["--seed", "2"], async (table, page) => {
    await table.start("snatch", ["scripted", "scripted"]);
    await page.waitForFunction(() => globalThis.report?.outcome);
    await page.keyboard.press("End");
    await page.waitForSelector("#result");
    const lines = await page.locator("#log p").allTextContents();
    const volley = lines.findIndex((line, i) => i > lines.length / 3 && / shoots at .*wound/.test(line));
    await page.locator("#scrubber").fill(String(volley + 1));
    await zoom(table, [36, 24], 2);
    await page.click("#turn");
  });
} finally {
  await browser.close();
}
