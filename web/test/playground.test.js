import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";
import { startSite } from "./site.js";

// People keep links. This one must open, whole, in every later release.
const VERSION_1_LINK =
  "#v1=eJw1TUsOwiAUvMu4nbxQ3HEVwuLZomlAaQrGhendDaKb-STzeWNd4JDi1kDcdYPzEBEBIadB3QWiPjRFOO8tp0Bvab94_mEgmq4ZDpdc5lRBzLnUuPSKoRmR194v2v6MRNVr_Otb0VxHso9PNCEcH_HBLCY";
const example = (name) => readFileSync(new URL(`../../examples/${name}`, import.meta.url), "utf8");

let site;
before(async () => (site = await startSite()));
after(() => site.close());

/** Runs `body` on a fresh page, which must raise no error and ask nothing of another site. */
function scenario(name, body, options = {}) {
  test(name, async () => {
    const context = await site.browser.newContext({ viewport: { width: 1200, height: 900 }, ...options });
    const [page, faults] = [await context.newPage(), []];
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(site.url) || faults.push(request.url()));
    await page.goto(site.url);
    await answer(page, "17 moves");
    await body(page);
    await context.close();
    assert.deepEqual(faults, []);
  });
}

const answer = (page, hasText) => page.getByRole("status").filter({ hasText }).waitFor();
const shows = (page, selector, hasText) => page.locator(selector, { hasText }).waitFor();

async function paste(page, text) {
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

async function centre(page, [row, col]) {
  const box = await page.locator("#board").boundingBox();
  const size = box.width / Number(await page.inputValue("#cols"));
  return [box.x + (col + 0.5) * size, box.y + (row + 0.5) * size];
}

async function drag(page, ...cells) {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await page.mouse.move(...(await centre(page, cells[0])));
  await page.mouse.down();
  for (const cell of cells.slice(1)) await page.mouse.move(...(await centre(page, cell)));
  await page.mouse.up();
}

async function download(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return readFileSync(await file.path(), "utf8");
}

async function save(page, format) {
  await page.selectOption("#format", format);
  return download(page, "#save");
}

async function loadSmallBoard(page) {
  await paste(page, ">H...\n.....\n....@");
  await answer(page, /^5 moves/);
}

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
  { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true, colorScheme: "dark", reducedMotion: "reduce" },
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
    [example("battlesnake.json"), /^1 move to a safe meal/],
  ]) {
    await paste(page, text);
    await answer(page, expected);
  }
  await paste(page, "2 2\n1.\n.x");
  await shows(page, "[role=alert]", "line 3: case 1: 'x' is no cell");
});

scenario("a dropped UTF-16 file lists its cases, and saves results and a contest case", async (page) => {
  const bytes = [...Buffer.from(`\ufeff${example("contest.in")}`, "utf16le")];
  await page.evaluate((bytes) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], "contest.in"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, bytes);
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
    await answer(page, "17 moves");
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

test("the site is under 500 KB compressed", () => {
  const sizes = readdirSync(site.folder).map((name) => gzipSync(readFileSync(new URL(name, site.folder))).length);
  assert.ok(sizes.reduce((sum, size) => sum + size) < 500_000, `${sizes}`);
});
