// Queues of food, one-line puzzles, and the player among walls.

import assert from "node:assert/strict";
import { ALERT, answer, copyLink, draftIn, drag, enter, paste, pixelsAt, press, reload, save, scenario, shows } from "./scenario.js";

scenario("a queue is laid, moved and shortened, and is played in its order", async (page) => {
  await paste(page, "goal: none\nH....\n.....\n.....");
  await answer(page, "Unreachable");
  await page.check("[value=queue]");
  for (const cell of [[0, 4], [0, 1], [1, 1], [2, 4]]) await drag(page, cell);
  await drag(page, [1, 1]);
  await drag(page, [2, 4], [2, 0]);
  const { food, queue } = JSON.parse(await save(page, "json"));
  assert.deepEqual([food, queue], [[[0, 4]], [[0, 1], [2, 0]]]);
  await answer(page, /^12 moves to eat all 3 foods/);
  // The first move passes a cell whose food has not yet come.
  await page.check("[value=steer]");
  await press(page, "ArrowRight");
  await shows(page, "#facts", "Length 1, 3 of 3 food left");
  await page.check("[value=food]");
  await page.fill("#scrub", "9");
  await shows(page, "#facts", "Length 3, 1 of 3 food left");
  await enter(page, "#rank", 1);
  await page.fill("#scrub", "0");
  await drag(page, [2, 2]);
  await shows(page, ALERT, "does not go with ranks");
});

scenario("a queue outlives its food and a reload, and waits for another", async (page) => {
  await page.selectOption("#examples", { label: "Each meal brings the next food" });
  await answer(page, "to eat all 8 foods");
  await page.check("[value=food]");
  await page.click("#clear");
  await reload(page);
  await answer(page, "The queue needs a food to start from");
  assert.equal(draftIn(await copyLink(page)).queue.length, 7);
  await page.check("[value=food]");
  await drag(page, [2, 2]);
  await answer(page, "to eat all 8 foods");
});

scenario("a one-line puzzle is solved, and stays one when its walls and its snake are edited", async (page) => {
  await page.selectOption("#examples", { label: "One line through every cell" });
  await answer(page, /^42 moves/);
  await paste(page, "goal: none\nH..\n...\n...");
  await answer(page, "Unreachable");
  await page.check("[value=food]");
  await page.click("#one-line");
  await answer(page, /^8 moves/);
  await page.check("[value=walls]");
  await drag(page, [1, 1]);
  await drag(page, [0, 0], [0, 1]);
  await answer(page, /^7 moves/);
  await enter(page, "#cols", 4);
  await shows(page, "#facts", "10 of 10 food left");
});

scenario("the player fills a map with walls, under the user's tail rule and growth", async (page) => {
  await page.selectOption("#examples", { label: "Among walls, for the player" });
  await page.check("#blocks");
  await enter(page, "#growth", 3);
  await page.check("[value=watch]");
  await page.check("#streets");
  await page.click("#run");
  await answer(page, "The player promises to fill the board");
  await page.waitForFunction(() => !/^Length 3,/.test(document.getElementById("facts").textContent));
  assert.equal(/\d+/.exec(await page.textContent("#facts"))[0] % 3, 0);
  await page.uncheck("#streets");
  await page.fill("#speed", "16");
  await answer(page, "The board is full");
});

scenario("the streets are drawn on request, or said to be missing", async (page) => {
  await paste(page, "H....\n.###.\n....@");
  await answer(page, /^6 moves/);
  await page.check("[value=watch]");
  // The ring has an arrow between any two cells, whichever way it runs.
  const arrows = async () => Promise.all([[0, 2.5], [2, 1.5], [1.5, 0], [0.5, 2]].map(async (edge) => (await pixelsAt(page, edge, "--street")) > 0));
  assert.deepEqual(await arrows(), [false, false, false, false]);
  await page.check("#streets");
  for (let tries = 0; tries < 400 && !(await arrows())[0]; tries++) await page.waitForTimeout(50);
  assert.deepEqual(await arrows(), [true, true, true, false]);
  await paste(page, "H...@");
  await shows(page, "#facts", "no streets on this map");
});
