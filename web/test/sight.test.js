// What matters is in the window, and is about the board that is shown.

import assert from "node:assert/strict";
import { ALERT, answer, download, drag, drop, example, loadSmallBoard, paste, pasteInBox, PHONE, pixelsAt, press, scenario, shows, site } from "./scenario.js";
import { VERSION_1_LINK } from "./site.js";

const LAPTOP = { viewport: { width: 1280, height: 800 } };

/** Waits until each of these lies in the window, with none of its text cut off. */
const inSight = (page, ...ids) =>
  page.waitForFunction((ids) => {
    const isWhole = (part) => {
      const { top, bottom, height } = part.getBoundingClientRect();
      return height > 0 && top >= 0 && bottom <= innerHeight && part.scrollHeight <= part.clientHeight + 1;
    };
    return ids.every((id) => isWhole(document.getElementById(id)));
  }, ids);

const routeIn = (page, cell) => pixelsAt(page, cell, "--route");

scenario(
  "a phone shows all of the answer among rivals, and the board draws the move to play",
  async (page) => {
    await paste(page, example("battlesnake.json"));
    await answer(page, "Among the rivals, play");
    await inSight(page, "answer", "board");
    const [, move] = /play (\w+)/.exec(await page.textContent("#answer"));
    // The food to the right is the nearest, and a longer rival can take it too.
    const [row, col] = { up: [2, 3], left: [3, 2] }[move];
    assert.ok((await routeIn(page, [row, col])) > 0);
    await page.tap("#forward");
    await shows(page, "#code", `head (${row}, ${col})`);
  },
  PHONE,
);

scenario(
  "a laptop's window holds the board with the controls of every game",
  async (page) => {
    await page.selectOption("#examples", { label: "A contest board: 20 x 20, 8 segments" });
    await inSight(page, "answer", "board", "transport");
    await page.check("[value=steer]");
    await press(page, "ArrowUp");
    await inSight(page, "answer", "board", "steering", "score");
    await page.check("[value=watch]");
    await inSight(page, "answer", "board", "steering", "watching");
    assert.equal(await page.evaluate(() => scrollY), 0);
  },
  LAPTOP,
);

scenario("the route passes under the ranks", async (page) => {
  await paste(page, '{"map": ["....."], "snake": [[0, 0]], "food": [[0, 2], [0, 4, 1]]}');
  await answer(page, /^4 moves/);
  assert.deepEqual([(await routeIn(page, [0, 1])) > 0, await routeIn(page, [0, 2]), await routeIn(page, [0, 4])], [true, 0, 0]);
});

scenario(
  "a phone comes back to the board after a paste, an example or the start of a game",
  async (page) => {
    await pasteInBox(page, ">H...\n.....\n....@");
    await answer(page, /^5 moves/);
    await inSight(page, "answer", "board");
    await page.locator("#save").scrollIntoViewIfNeeded();
    await page.selectOption("#examples", { label: "Classic snake, for the player" });
    await inSight(page, "answer", "board");
    await page.locator("#save").scrollIntoViewIfNeeded();
    await page.tap("[value=steer]");
    await inSight(page, "answer", "board", "steering", "score");
  },
  PHONE,
);

scenario("a list has its file's name, and goes and comes back with its puzzle", async (page) => {
  await drop(page, { "contest.in": example("contest.in") });
  await shows(page, "#batch", "The cases of contest.in");
  await drag(page, [0, 3]);
  assert.equal(await page.isVisible("#cases"), true);
  await loadSmallBoard(page);
  assert.deepEqual([await page.isVisible("#cases"), await page.isVisible("#solve-all")], [false, false]);
  await page.click("#undo");
  assert.equal((await download(page, "#solve-all")).trim().split("\n").length, 3);
});

scenario("an open board stays for Start again, and goes with the next puzzle", async (page) => {
  await page.check("[value=watch]");
  await page.check("#open-board");
  await press(page, "ArrowUp");
  await shows(page, "#facts", ", 1 move");
  await page.click("#again");
  await shows(page, "#facts", "Length 1, 0 moves");
  await paste(page, ">H.@");
  await shows(page, "#facts", "Length 2, 0 moves");
});

scenario("a constrictor snake shows its own length", async (page) => {
  await paste(page, example("battlesnake.json").replace("standard", "constrictor"));
  await shows(page, "#facts", "Length 4, always growing");
});

scenario("a link opens as mail leaves it", async (page) => {
  const lines = (site.url + VERSION_1_LINK).match(/.{1,50}/g);
  for (const text of [`${lines.join("")}.`, lines.join("\r\n"), `> <${lines.join("\n> ")}>,\n`, `(${lines.join(" ")})`]) {
    await loadSmallBoard(page);
    await paste(page, text);
    await answer(page, "to a safe meal");
  }
  await loadSmallBoard(page);
  await page.goto("about:blank");
  await page.goto(`${lines.join("%20")}.`);
  await answer(page, "to a safe meal");
  await paste(page, '{"map":[".."],"snake":[[0,0]],"goal":[0,1],"id":"#v1=abc"}');
  await answer(page, /^1 move/);
  assert.equal(await page.isVisible(ALERT), false);
});
