// A key, a click or a paste does what the user means, whatever has the focus.

import assert from "node:assert/strict";
import { ALERT, answer, centre, drag, enter, loadSmallBoard, paste, pasteHere, pasteInBox, PHONE, press, save, scenario, shows } from "./scenario.js";

const SMALL = ">H...\n.....\n....@\n\n";

scenario("a click keeps what Shift and the arrows have painted, also while Shift is still down", async (page) => {
  await loadSmallBoard(page);
  await page.focus("#board");
  await press(page, "ArrowDown", "Shift+ArrowRight");
  await drag(page, [2, 0]);
  await press(page, "ArrowDown", "ArrowDown");
  await page.keyboard.down("Shift");
  await press(page, "ArrowRight");
  await drag(page, [0, 4]);
  await page.keyboard.up("Shift");
  assert.equal(await save(page, "drawing"), ">H..#\n.##..\n###.@\n\n");
});

scenario("a puzzle that is pasted in Rows loads, and a number goes into the field", async (page) => {
  await enter(page, "#rows", 50);
  await pasteHere(page, '{"map": ["...."], "snake": [[0, 0]], "goal": [0, 3]}');
  await answer(page, /^3 moves/);
  assert.equal(await page.inputValue("#rows"), "1");
  await page.click("#rows", { clickCount: 3 });
  await pasteHere(page, "2");
  await press(page, "Enter");
  assert.equal(await save(page, "drawing"), "H..@\n....\n\n");
});

scenario("Ctrl-Z in Rows brings back what did not fit, and undoes typing that is not yet entered", async (page) => {
  const before = await save(page, "drawing");
  for (const tool of ["walls", "steer", "watch"]) {
    await page.check(`[value=${tool}]`);
    await enter(page, "#rows", 5);
    await shows(page, ALERT, "Undo brings it back");
    await press(page, "Control+z");
    assert.equal(await save(page, "drawing"), before);
  }
  await page.check("#wrap");
  await page.click("#cols", { clickCount: 3 });
  await press(page, "7", "Control+z");
  assert.equal(await page.isChecked("#wrap"), true);
});

scenario("an arrow takes over after Speed is moved, but works the slider after Tab", async (page) => {
  await page.selectOption("#examples", { label: "Classic snake, for the player" });
  await page.check("[value=watch]");
  await page.click("#speed");
  const speed = Number(await page.inputValue("#speed"));
  await press(page, "ArrowDown");
  await answer(page, "You are steering");
  assert.equal(Number(await page.inputValue("#speed")), speed);
  await press(page, "Shift+Tab", "Tab", "ArrowRight");
  assert.equal(Number(await page.inputValue("#speed")), speed + 0.5);
  await shows(page, "#code", "head (5, 3)");
});

scenario("arrows steer after a second click on Play it yourself, and the attempt outlasts a look at another tool", async (page) => {
  await loadSmallBoard(page);
  await page.getByText("Play it yourself").click();
  await press(page, "ArrowDown");
  await page.getByText("Play it yourself").click();
  await press(page, "ArrowRight");
  await shows(page, "#score", /^2 moves/);
  await page.check("[value=walls]");
  await page.check("[value=steer]");
  await shows(page, "#code", "head (1, 2)");
});

scenario("a pasted row is added to typed ones, and a paste elsewhere leaves them alone", async (page) => {
  await page.click("#paste");
  await page.keyboard.type(">H..\n");
  await pasteInBox(page, "...@");
  await page.focus("#board");
  await pasteHere(page, ">H@");
  await answer(page, /^1 move/);
  await page.click("#load");
  await answer(page, /^3 moves/);
  assert.equal(await page.inputValue("#paste"), "");
});

scenario("a goal that is pushed against the edge stays", async (page) => {
  await loadSmallBoard(page);
  await page.check("[value=goals]");
  await page.focus("#board");
  await press(page, "ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight", "ArrowRight", "Shift+ArrowRight", "ArrowUp");
  await drag(page, [2, 4], [2, 5]);
  assert.equal(await save(page, "drawing"), SMALL);
});

scenario("a paste just after a click does not hold the next click back", async (page) => {
  await page.locator("#save").scrollIntoViewIfNeeded();
  const [hasScrolled, pointerEvents] = await page.evaluate(async (text) => {
    const [before, clipboardData] = [scrollY, new DataTransfer()];
    clipboardData.setData("text/plain", text);
    // The clock stands still, so that the click is always a recent one.
    performance.now = () => 1000;
    document.body.dispatchEvent(new PointerEvent("pointerup", { bubbles: true }));
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    await new Promise((scrolled) => addEventListener("scroll", () => scrollY !== before && scrolled()));
    return [scrollY < before, getComputedStyle(document.body).pointerEvents];
  }, SMALL);
  assert.deepEqual([hasScrolled, pointerEvents], [true, "auto"]);
}, PHONE);

scenario("a double click on Load text is one load", async (page) => {
  await page.fill("#paste", SMALL);
  await page.hover("#load");
  await page.mouse.down();
  await page.mouse.up();
  await answer(page, /^5 moves/);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  // The address follows a load well after a second one would have been answered.
  await page.waitForURL(/#v1=/);
  assert.equal(await page.locator(ALERT).textContent(), "");
  await page.click("#undo");
  await answer(page, /^17 moves/);
});

scenario("a clipboard with text and a picture gives the text, and one with a file and its name the file", async (page) => {
  const pasteWithFile = (text, name, type, content) =>
    page.evaluate(([text, name, type, content]) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      clipboardData.items.add(new File([content], name, { type }));
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, [text, name, type, content]);
  await pasteWithFile(SMALL, "image.png", "image/png", "\x89PNG\0");
  await answer(page, /^5 moves/);
  await pasteWithFile("level.txt", "level.txt", "text/plain", ">H.@");
  await answer(page, /^2 moves/);
});

scenario("a placed food is given a rank, and a rank of 1.5 is refused in plain words", async (page) => {
  await paste(page, ">HF.F");
  await answer(page, "3 moves to eat all 2 foods");
  await page.check("[value=food]");
  await page.click("#rank", { clickCount: 3 });
  await page.keyboard.type("1.5");
  await drag(page, [0, 3]);
  await shows(page, ALERT, "Not changed: the rank is a whole number from 0 to 100,000.");
  await enter(page, "#rank", 2);
  await drag(page, [0, 4]);
  assert.deepEqual(JSON.parse(await save(page, "json")).food, [[0, 2], [0, 4, 2]]);
  await drag(page, [0, 4]);
  await answer(page, "1 move to eat the food");
});

scenario("a drag past the edge of a zoomed board paints only cells in sight", async (page) => {
  await paste(page, JSON.stringify({ map: Array(100).fill(".".repeat(100)), snake: [[0, 0]], goal: [0, 9] }));
  await answer(page, /^9 moves/);
  for (let step = 0; step < 4; step++) await page.click("#zoom-in");
  const wallsAfterDrag = async (past) => {
    await page.evaluate(() => new Promise(requestAnimationFrame));
    const { x, width } = await page.locator("#board").boundingBox();
    const [, y] = await centre(page, [30, 0]);
    await page.mouse.move(x + width - 100, y);
    await page.mouse.down();
    await page.mouse.move(x + width + past, y);
    await page.mouse.up();
    const { map } = JSON.parse(await save(page, "json"));
    await page.click("#undo");
    return map.find((line) => line.includes("#"));
  };
  const toEdge = await wallsAfterDrag(-0.5);
  assert.match(toEdge, /##/);
  assert.equal(await wallsAfterDrag(300), toEdge);
});
