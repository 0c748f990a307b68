import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { answer, centre, download, drag, drop, example, loadSmallBoard, paste, PHONE, press, save, scenario, shows, site } from "./scenario.js";
import { VERSION_1_LINK } from "./site.js";

scenario("walls are painted by a stroke, and undone as one", async (page) => {
  await loadSmallBoard(page);
  await drag(page, [0, 3], [2, 3]);
  await answer(page, "Unreachable: walls cut the goal off");
  assert.equal(await save(page, "drawing"), ">H.#.\n...#.\n...#@\n\n");
  await page.check("#wrap");
  await answer(page, /^3 moves/);
  await page.click("#undo");
  await page.keyboard.press("Control+z");
  await answer(page, /^5 moves/);
  await page.click("#redo");
  await answer(page, "Unreachable");
});

scenario("the snake and the goals are dragged, drawn and resized", async (page) => {
  await loadSmallBoard(page);
  await drag(page, [0, 1], [0, 3]);
  await drag(page, [2, 4], [2, 0]);
  await page.check("[value=snake]");
  await drag(page, [0, 3], [1, 3], [1, 1]);
  await page.check("[value=goals]");
  await drag(page, [0, 0]);
  assert.equal(await save(page, "drawing"), "@.>v.\n.H<<.\n@....\n\n");
  await page.fill("#cols", "3");
  await page.keyboard.press("Tab");
  assert.equal(await save(page, "drawing"), "@..\n.H<\n@..\n\n");
  await page.check("#safe");
  await page.check("#blocks");
  await answer(page, "2 moves to a safe meal");
});

scenario("the keyboard edits too", async (page) => {
  await loadSmallBoard(page);
  await page.focus("#board");
  for (const key of ["Shift+ArrowDown", "ArrowRight", "Space"]) await page.keyboard.press(key);
  assert.equal(await save(page, "drawing"), ".v...\n.H#..\n....@\n\n");
});

scenario(
  "a phone fits the page, and a touch paints",
  async (page) => {
    await page.touchscreen.tap(...(await centre(page, [3, 7])));
    await answer(page, /^(?!17 moves|Searching)/);
    assert.match(await save(page, "drawing"), /\.v\.\.@\.\.#/);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  },
  PHONE,
);

scenario("the route steps, scrubs and plays, and the code follows", async (page) => {
  await shows(page, "#code", "head (5, 3)");
  await page.click("#forward");
  await shows(page, "#code", /head \(6, 3\)\s+00 11/);
  await page.fill("#scrub", "15");
  await shows(page, "#clock", "15 / 17");
  await page.click("#play");
  await shows(page, "#code", "head (3, 4)");
  await shows(page, "#play", "Play");
});

scenario("the three engines agree, each with its effort", async (page) => {
  for (const engine of ["bfs", "astar", "auto"]) await shows(page, `[data-engine=${engine}] figcaption`, /^17 moves\s[\d,]+ positions in/);
});

scenario("the user's own moves are compared with the optimum", async (page) => {
  await loadSmallBoard(page);
  await page.check("[value=steer]");
  await page.keyboard.press("ArrowLeft");
  await shows(page, "#score", "That move hits the body");
  for (const way of ["Down", "Left", "Down", "Right", "Right", "Right", "Right"]) await page.keyboard.press(`Arrow${way}`);
  await shows(page, "#score", "You made it in 7 moves: the optimum is 5.");
});

scenario("every format is pasted", async (page) => {
  for (const [text, expected] of [
    [example("contest.in"), /^7 moves/],
    ["\ufeff2 3\r\n21.\r\n#.@\r\n", /^2 moves/],
    ['{"map": ["...."], "snake": [[0, 0]], "goal": [0, 3]}', /^3 moves/],
    [example("sealed.txt"), "the body seals the head in"],
    [example("battlesnake.json"), "1 move to a safe meal"],
  ]) {
    await paste(page, text);
    await answer(page, expected);
  }
  await paste(page, "2 2\n1.\n.x");
  await shows(page, "[role=alert]", "line 3: case 1: 'x' is no cell");
});

scenario("a dropped UTF-16 file lists its cases, and saves results and a contest case", async (page) => {
  await drop(page, { "contest.in": Buffer.from(`\ufeff${example("contest.in")}`, "utf16le") });
  await page.selectOption("#cases", "case 2");
  await answer(page, "no room to turn round");
  assert.equal(await save(page, "poj"), "1 4 2\n1 3\n1 2\n0\n\n0 0 0\n");
  const results = (await download(page, "#solve-all")).trim().split("\n");
  assert.deepEqual(results.map((line) => JSON.parse(line).moves), [7, undefined, 12]);
});

scenario("a link reopens the board, and a damaged one says so", async (page) => {
  await loadSmallBoard(page);
  await page.waitForURL(/#v1=/);
  const link = page.url();
  await page.reload();
  await answer(page, /^5 moves/);
  for (const [damaged, message] of [
    [link.slice(0, -6), "damaged"],
    [link.replace("#v1", "#v9"), "format version 9"],
    [`${site.url}#%%%`, "damaged"],
  ]) {
    await page.goto("about:blank");
    await page.goto(damaged);
    await shows(page, "[role=alert]", message);
    await answer(page, /^5 moves/);
  }
});

scenario("a link of version 1 opens whole", async (page) => {
  await page.goto(site.url + VERSION_1_LINK);
  await answer(page, "to a safe meal");
  const expected = "id: kept\ntail: blocks\nwrap: yes\nsafe: yes\ngrow: 1\nclosed: 0 0 3\n.@..\n@#..\n.H<<\n\n";
  assert.equal(await save(page, "drawing"), expected);
});

scenario("a hard search shows its bounds, and the next edit cancels it", async (page) => {
  await page.selectOption("#examples", { label: "A crowded board (a long search)" });
  await answer(page, /Searching… (at least|between) \d+/);
  await page.uncheck("#safe");
  await page.getByRole("status").filter({ hasText: /^\d+ moves/ }).waitFor();
});

scenario("the largest example is solved", async (page) => {
  await page.selectOption("#examples", { label: "1,000 segments" });
  await answer(page, /^946 moves/);
});

scenario("an id full of markup stays text", async (page) => {
  const id = `</text><script>throw 1</script><img src=x onerror="throw 2">`;
  const line = JSON.stringify({ id, map: [".."], snake: [[0, 0]], goal: [0, 1] });
  await paste(page, `${line}\n${line}\n{"<img src=x>": 1}`);
  await answer(page, /^1 move/);
  assert.equal(await page.locator("#cases option").first().textContent(), id);
  await shows(page, "[role=alert]", "unknown field `<img src=x>`");
  assert.equal(await page.locator("img, body script").count(), 0);
  const found = await page.evaluate((svg) => {
    const picture = new DOMParser().parseFromString(svg, "application/xml");
    return [picture.querySelectorAll("script, img, parsererror").length, picture.querySelector("text").textContent];
  }, (await save(page, "svg")).replace(/<style>.*<\/style>/, ""));
  assert.deepEqual(found, [0, `${id}: 1 move`]);
});

scenario("a tour is designed, solved, told to be the only one, and played with a hint", async (page) => {
  await loadSmallBoard(page);
  await answer(page, "Others are as short");
  await page.check("[value=food]");
  await drag(page, [0, 4]);
  await answer(page, "5 moves to eat the food and reach the goal. It is the only solution.");
  await page.fill("#growth", "2");
  await page.fill("#rank", "1");
  await drag(page, [2, 0]);
  await page.check("[value=pose]");
  await drag(page, [2, 3], [2, 0]);
  await answer(page, "The pose has 4 segments, and needs 6");
  await drag(page, [2, 0], [0, 0]);
  await answer(page, "11 moves to eat all 2 foods and take the pose");
  const saved = JSON.parse(await save(page, "json"));
  assert.deepEqual([saved.food, saved.growth, saved.pose.length, saved.goal], [[[0, 4], [2, 0, 1]], 2, 6, undefined]);
  await page.check("[value=steer]");
  await press(page, "ArrowRight", "ArrowRight", "ArrowRight");
  await shows(page, "#facts", "Length 4, 1 of 2 food left");
  await page.click("#advise");
  await shows(page, "#score", "Go down: 8 moves to go.");
});

scenario("the player fills a board, and the user takes over and hands it back", async (page) => {
  await page.selectOption("#examples", { label: "Classic snake, for the player" });
  await page.check("[value=watch]");
  await press(page, "ArrowDown", "ArrowUp");
  await answer(page, "That move hits the body");
  await page.click("#run");
  await answer(page, "The player promises to fill the board");
  await page.click("#run");
  await page.fill("#speed", "16");
  await page.click("#run");
  await answer(page, "The board is full");
  await shows(page, "#facts", "Length 100");
  await page.check("[value=steer]");
  await press(page, "ArrowDown", "ArrowDown");
  await page.check("[value=watch]");
  await shows(page, "#code", "head (6, 3)");
});

scenario("a large board is zoomed and panned, and edited where it is shown", async (page) => {
  await paste(page, JSON.stringify({ map: Array(200).fill(".".repeat(200)), snake: [[0, 0]], goal: [199, 199] }));
  await answer(page, /^398 moves/);
  await page.mouse.move(...(await centre(page, [100, 100])));
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -600);
  await page.keyboard.up("Control");
  await page.locator("#zoom-fit:enabled").waitFor();
  await page.mouse.down();
  await page.mouse.up();
  await page.mouse.wheel(0, 264);
  await page.evaluate(() => new Promise((done) => setTimeout(done, 200)));
  await page.mouse.down();
  await page.mouse.up();
  const { map } = JSON.parse(await save(page, "json"));
  const walls = map.flatMap((line, row) => (line.includes("#") ? [[row, line.indexOf("#")]] : []));
  // A cell has 3.3 pixels, and eight times as many once zoomed.
  assert.deepEqual(walls, [[100, 100], [110, 100]]);
});

test("the site is under 600 KB compressed", () => {
  const sizes = readdirSync(site.folder).map((name) => gzipSync(readFileSync(new URL(name, site.folder))).length);
  assert.ok(sizes.reduce((sum, size) => sum + size) < 600_000, `${sizes}`);
});
