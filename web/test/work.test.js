// Ordinary actions neither lose the user's work nor leave a stale answer.

import assert from "node:assert/strict";
import { ALERT, answer, centre, download, drag, drop, example, loadSmallBoard, paste, pasteInBox, PHONE, press, save, scenario, shows, site } from "./scenario.js";
import { VERSION_1_LINK } from "./site.js";

const walls = async (page) => JSON.parse(await save(page, "json")).map.join("").replaceAll(".", "").length;
const corridor = (moves, id) => JSON.stringify({ id, map: [".".repeat(moves + 1)], snake: [[0, 0]], goal: [0, moves] });
const corridors = (count) => Array.from({ length: count }, (_, index) => corridor(index + 1)).join("\n");

scenario("a second paste into the box replaces the first", async (page) => {
  await pasteInBox(page, corridor(3));
  await answer(page, /^3 moves/);
  await pasteInBox(page, "no puzzle");
  await shows(page, ALERT, "Nothing was loaded");
  await pasteInBox(page, corridor(4));
  await answer(page, /^4 moves/);
  assert.equal(await page.inputValue("#paste"), "");
});

scenario("a Battlesnake request gets the command's answer, its rivals and its warning", async (page) => {
  const request = JSON.parse(example("battlesnake.json"));
  await paste(page, JSON.stringify(request));
  await answer(page, /^Among the rivals, play .* a longer rival can meet the first move head to head/);
  await shows(page, "#facts", "Length 4, health 71, 1 rival");
  request.you.health = 3;
  request.board.food = [{ x: 0, y: 6 }];
  await paste(page, JSON.stringify(request));
  await answer(page, /Unreachable: .*starve/);
  request.board.food = [];
  await paste(page, JSON.stringify(request));
  await answer(page, /Unreachable: no meal is survivable/);
});

scenario("a size that is being typed counts when a wall is painted", async (page) => {
  await page.click("#cols", { clickCount: 3 });
  await page.keyboard.type("12");
  await drag(page, [0, 0]);
  const { map } = JSON.parse(await save(page, "json"));
  assert.equal(map[0], "#...........");
});

scenario("a drag on a snake that has been stepped forward rewinds it", async (page) => {
  const before = await save(page, "drawing");
  for (const tool of ["walls", "snake"]) {
    await page.check(`[value=${tool}]`);
    await page.click("#forward");
    await drag(page, [6, 3], [7, 3]);
    await shows(page, "#clock", "0 / 17");
  }
  assert.equal(await save(page, "drawing"), before);
});

scenario("arrows steer after an example or a rule is chosen", async (page) => {
  await page.check("[value=steer]");
  await page.focus("#examples");
  await page.selectOption("#examples", { label: "Classic snake, for the player" });
  await press(page, "ArrowDown");
  await shows(page, "#code", "head (5, 3)");
  await page.check("#wrap");
  await press(page, "ArrowUp");
  await shows(page, "#code", "head (3, 3)");
});

scenario(
  "Undo takes one move back, also on a phone",
  async (page) => {
    await page.selectOption("#examples", { label: "Classic snake, for the player" });
    await page.check("[value=steer]");
    for (const way of "DDDDRRRRUU") await page.tap(`[data-move=${way}]`);
    await page.tap("#undo");
    await shows(page, "#score", /^9 moves/);
    await page.tap("#take-back");
    await shows(page, "#score", /^8 moves/);
    await page.tap("#redo");
    await shows(page, "#score", /^9 moves/);
  },
  PHONE,
);

scenario("a smaller board keeps what fits, and names the rest", async (page) => {
  await page.fill("#rows", "5");
  await press(page, "Enter");
  await shows(page, ALERT, "This did not fit: 7 segments, 5 walls");
  await shows(page, "#facts", "Length 31");
});

scenario(
  "a swipe scrolls and a pinch zooms, and neither paints",
  async (page) => {
    const [before, session, [x, y]] = [await walls(page), await page.context().newCDPSession(page), (await page.evaluate(() => scrollTo(0, 0)), await centre(page, [7, 11]))];
    const gesture = async (fingers, hold = 0) => {
      for (let step = 0; step <= 8; step++) {
        await session.send("Input.dispatchTouchEvent", { type: step ? "touchMove" : "touchStart", touchPoints: fingers(step) });
        if (step === 0) await page.waitForTimeout(hold);
      }
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    await gesture((step) => [{ x, y: y - 12 * step }]);
    assert.ok((await page.evaluate(() => scrollY)) > 50);
    await page.evaluate(() => scrollTo(0, 0));
    await gesture((step) => [{ x: x - 100 - 8 * step, y }, { x: x - 60 + 8 * step, y }]);
    await page.locator("#zoom-fit:enabled").waitFor();
    assert.equal(await walls(page), before);
    await page.click("#zoom-fit");
    await page.evaluate(() => scrollTo(0, 0));
    await gesture((step) => [{ x: x - 7 * step, y }], 600);
    assert.equal(await walls(page), before + 3);
  },
  PHONE,
);

scenario("the work outlives Undo after a link, Back and a reload", async (page) => {
  await page.goto("about:blank");
  await page.goto(site.url + VERSION_1_LINK);
  await answer(page, "to a safe meal");
  await press(page, "Control+z");
  assert.match(await save(page, "drawing"), /^id: kept/);

  await page.goto(site.url);
  await answer(page, "to a safe meal");
  await loadSmallBoard(page);
  await page.evaluate((link) => (location.hash = link), VERSION_1_LINK);
  await answer(page, "to a safe meal");
  await page.evaluate(() => (location.hash = ""));
  await page.reload();
  await answer(page, "to a safe meal");

  await loadSmallBoard(page);
  await page.waitForURL(/#v1=/);
  await page.evaluate(() => (document.getElementById("wrap").click(), location.reload()));
  await page.waitForEvent("load");
  await answer(page, /^3 moves/);
});

scenario("a paste disturbs neither the saving of results nor, if it is junk, the list", async (page) => {
  await paste(page, `${corridor(2)}\n${JSON.stringify(JSON.parse(await save(page, "json")))}\n`.repeat(20_000));
  await answer(page, /^2 moves/);
  const [results] = await Promise.all([download(page, "#solve-all"), shows(page, "#solve-all", "Stop").then(() => paste(page, "junk"))]);
  assert.equal(results.trim().split("\n").length, 40_000);
  await shows(page, ALERT, "Nothing was loaded");
  await page.selectOption("#cases", { index: 1 });
  await answer(page, /^17 moves/);
});

scenario("the list follows the board, and reaches every case", async (page) => {
  await paste(page, corridors(700));
  await page.selectOption("#cases", { label: "case 5" });
  await answer(page, /^5 moves/);
  await page.click("#undo");
  assert.deepEqual([await page.inputValue("#cases"), await page.inputValue("#case")], ["0", "1"]);
  await page.check("#blocks");
  assert.deepEqual([await page.inputValue("#cases"), await page.inputValue("#case")], ["", ""]);
  await page.fill("#case", "650");
  await press(page, "Enter");
  await answer(page, /^650 moves/);
  await page.selectOption("#cases", { label: "case 700" });
  await answer(page, /^700 moves/);
});

scenario(
  "on a phone, the reason that a board is not saved is in sight",
  async (page) => {
    await page.selectOption("#format", "poj");
    await page.tap("#save");
    await shows(page, ALERT, "Not saved");
    const { y, height } = await page.locator(ALERT).boundingBox();
    assert.ok(y >= 0 && y + height <= PHONE.viewport.height);
  },
  PHONE,
);

scenario("the largest board takes a stroke, and warns of its link", async (page) => {
  const load = (share) =>
    page.evaluate((share) => {
      const line = () => `.${Array.from({ length: 4095 }, () => (Math.random() < share ? "#" : ".")).join("")}`;
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", JSON.stringify({ map: Array.from({ length: 4096 }, line), snake: [[0, 0]], goal: [share ? 7 : 9, 0] }));
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, share);
  await load(0);
  await answer(page, /^9 moves/);
  await drag(page, [2000, 100], [2000, 2000], [2000, 4000]);
  assert.ok((await walls(page)) > 3800);
  await page.click("#share");
  await shows(page, ALERT, "Warning: the link has");
  await load(0.2);
  await answer(page, /^7 moves/);
  await page.click("#share");
  await shows(page, ALERT, "too large for a link");
  assert.equal(page.url(), site.url);
});

scenario("a long id and the axes are saved as they came", async (page) => {
  await paste(page, '{"id": 1234567890123456789, "axes": "x-y-up", "map": ["...", "..."], "snake": [[0, 0]], "goal": [2, 0]}');
  await answer(page, /^2 moves/);
  await drag(page, [0, 0]);
  await page.reload();
  await answer(page, /^2 moves/);
  assert.match(await save(page, "json"), /^{"id":1234567890123456789,"map":\["#..","..."\],"axes":"x-y-up","snake":\[\[0,0\]\],"goal":\[2,0\]/);
});

scenario("an edit during a long search is answered without the network", async (page) => {
  await page.selectOption("#examples", { label: "A crowded board (a long search)" });
  await answer(page, /Searching… (at least|between) \d+/);
  await page.context().setOffline(true);
  await page.uncheck("#safe");
  await answer(page, /^\d+ moves/);
});

scenario("a safe meal is played as the meal, and then the escape", async (page) => {
  await page.selectOption("#examples", { label: "The nearest meal is a trap" });
  await shows(page, "#clock", "0 / 12");
  const goalPixels = () =>
    page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      const canvas = document.getElementById("board");
      const pixels = new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer);
      return pixels.filter((pixel) => pixel === 0xff2b2bd9).length;
    });
  assert.ok((await goalPixels()) > 0);
  await page.fill("#scrub", "12");
  await shows(page, "#clock", "12 / 12, then the escape");
  await page.fill("#scrub", "15");
  await shows(page, "#clock", /^escape 3 \/ \d+/);
  assert.equal(await goalPixels(), 0);
});

scenario("errors are counted, several files are one list, and a pasted link opens", async (page) => {
  await paste(page, `${corridor(2)}\n${"{}\n".repeat(150)}`);
  await shows(page, ALERT, "150 of 151 cases cannot be read; these are the first 100");
  await drop(page, { "a.json": corridor(3), "b.json": corridor(4, "second") });
  await answer(page, /^3 moves/);
  await page.selectOption("#cases", { label: "second" });
  await answer(page, /^4 moves/);
  await paste(page, `${site.url}${VERSION_1_LINK}\n`);
  await answer(page, "to a safe meal");
});

scenario("the keyboard's drag goes on with the wall that it has made", async (page) => {
  await loadSmallBoard(page);
  await page.focus("#board");
  await press(page, "ArrowDown", "Space", "Shift+ArrowRight", "Shift+ArrowRight");
  assert.equal(await save(page, "drawing"), ">H...\n.###.\n....@\n\n");
});

scenario("every field of a puzzle outlives an edit and a reload", async (page) => {
  const puzzle = {
    map: [".....", ".....", "....."],
    snake: [[0, 1], [0, 0], [0, 0]],
    goal: [0, 4],
    tail: "blocks",
    closed: [[1, 0, "never"], [1, 1, 7]],
    health: 120,
    full_health: 150,
    hazards: [[1, 4, -5]],
    rivals: [{ snake: [[2, 1], [2, 0]], health: 9 }],
    ruleset: "royale next 7 every 25 damage 14",
    meta: { author: "me" },
  };
  await paste(page, JSON.stringify(puzzle));
  await answer(page, /\b3 moves/);
  await drag(page, [0, 1], [0, 2]);
  await page.reload();
  await answer(page, /\b2 moves/);
  assert.deepEqual(JSON.parse(await save(page, "json")), { ...puzzle, snake: [[0, 2], [0, 1], [0, 1]] });
});
