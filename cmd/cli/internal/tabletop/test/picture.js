// Takes the pictures in docs/, or in the folder given. "make table-pictures" runs it.

import path from "node:path";

import { Table, launch, root } from "./harness.js";

const browser = await launch();

async function picture(name, args, pose) {
  const table = await Table.open(browser, args, { viewport: { width: 1440, height: 780 }, deviceScaleFactor: 1.1 });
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
    for (; report.view.turn < 2 || report.view.decision.question !== "move"; report = await table.next(report.decision)) {
      const { question } = report.view.decision;
      const spot = { deploy: [0.1, 9], move: [2, 10] }[question];
      if (spot) await table.press(`#options button:nth-child(${report.view.decision.options.findIndex((o) => ["place", "move"].includes(o.kind)) + 1})`);
      if (spot) await table.clickAt(spot);
      await table.press(spot ? "#confirm" : "#options button");
    }
    if (report.view.markers.length > 0) throw new Error("the alarm is up, so the picture would have no arcs: try another seed");
    await page.click("#hints");
    await zoom(table, [3, 11], 1);
    await table.clickAt([5.6, 6.6]);
  });

  await picture("table-snatch.jpg", ["--seed", "2"], async (table, page) => {
    await table.start("snatch", ["scripted", "scripted"]);
    await table.finished();
    await page.keyboard.press("End");
    await page.waitForSelector("#result");
    await page.click("#show-review");
    await page.locator("#review-moments button", { hasText: "Dice" }).nth(1).click();
    await page.click("#turn");
  });
} finally {
  await browser.close();
}
