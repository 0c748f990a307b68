// What is kept is the draft, with all that is unfinished in it.

import assert from "node:assert/strict";
import { deflateSync } from "node:zlib";
import { ALERT, answer, copyLink, draftIn, drag, enter, loadSmallBoard, paste, press, reload, scenario, shows, site } from "./scenario.js";
import { VERSION_2_LINK } from "./site.js";

const POSED = { map: [".....", ".....", "....."], snake: [[0, 1], [0, 0]], pose: [[2, 3], [2, 4]] };

scenario("a pose that a new food leaves short outlives a reload, Back and its link", async (page) => {
  const isShort = () => answer(page, "The pose has 2 segments, and needs 3");
  await paste(page, JSON.stringify(POSED));
  await answer(page, "take the pose");
  await page.check("[value=food]");
  await drag(page, [1, 1]);
  await reload(page);
  await isShort();
  await page.goto("about:blank");
  await page.goBack();
  await isShort();
  const link = await copyLink(page);
  assert.deepEqual(draftIn(link).pose, POSED.pose);
  await page.close();
  page = await page.context().newPage();
  await page.goto(link);
  await isShort();
});

scenario("part of a pose outlives a reload, and Undo still brings the exit back", async (page) => {
  await page.selectOption("#examples", { label: "Four apples, then the exit" });
  await page.check("[value=pose]");
  await drag(page, [3, 1], [3, 3]);
  await reload(page);
  await answer(page, "The pose has 3 segments, and needs 9");
  await page.click("#undo");
  await answer(page, "28 moves to eat all 4 foods and reach the goal");
});

scenario("Play it yourself asks for an unfinished pose to be finished", async (page) => {
  await paste(page, ">HF..");
  await answer(page, "1 move to eat the food");
  await page.check("[value=pose]");
  await drag(page, [0, 4]);
  await page.check("[value=steer]");
  await press(page, "ArrowRight");
  await shows(page, "#score", "Finish the pose first");
  await shows(page, "#code", "head (0, 1)");
});

scenario("a growth that is set before there is food outlives a reload, even while it is being typed", async (page) => {
  await enter(page, "#growth", 3);
  await reload(page);
  assert.equal(await page.inputValue("#growth"), "3");
  await page.click("#growth", { clickCount: 3 });
  await page.keyboard.type("4");
  await reload(page);
  assert.equal(await page.inputValue("#growth"), "4");
});

scenario("a link of version 2 opens whole, and one with unsound parts is refused", async (page) => {
  await page.goto(site.url + VERSION_2_LINK);
  await answer(page, "The pose has 1 segment, and needs 2");
  assert.equal(await page.inputValue("#growth"), "5");
  for (const unfinished of ['{"pose":[[9,9]]}', '{"pose":[[0,2],[0,0]]}', '{"pose":7}', '{"pose":[null]}', '{"map":[]}', "[1]"]) {
    const text = `{"map":["..."],"snake":[[0,1],[0,0]],"goals":[]}\n${unfinished}`;
    await page.goto("about:blank");
    await page.goto(`${site.url}#v2=${deflateSync(text).toString("base64url")}`);
    await shows(page, ALERT, "This link cannot be opened: its unfinished parts are damaged");
  }
});

scenario("Undo goes back past 200 edits", async (page) => {
  await loadSmallBoard(page);
  await page.evaluate(() => {
    const click = (id, times) => Array.from({ length: times }, () => document.getElementById(id).click());
    click("blocks", 300);
    click("undo", 301);
  });
  await answer(page, /^17 moves/);
});

scenario("the address changes no more often than Safari allows, and a refusal costs nothing", async (page) => {
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.evaluate(() => {
    window.changes = 0;
    history.replaceState = () => {
      window.changes++;
      throw new DOMException("too many", "SecurityError");
    };
  });
  // Safari allows one change in 300 ms.
  for (let edit = 0; edit < 11; edit++) {
    await page.evaluate(() => document.getElementById("wrap").click());
    await page.clock.runFor(299);
  }
  assert.equal(await page.evaluate(() => window.changes), 0);
  assert.equal(draftIn(await copyLink(page)).wrap, true);
  assert.ok((await page.evaluate(() => window.changes)) > 0);
});
