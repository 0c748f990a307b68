// Seeded runs of edits, undos and reloads. A plain list of the drafts that were seen says what each must give.

import assert from "node:assert/strict";
import { answer, draftIn, drag, enter, paste, press, reload, scenario } from "./scenario.js";

const [SEEDS, STEPS] = [(process.env.SEEDS ?? "1,2").split(",").map(Number), 60];
const START = { map: [".....", "..#..", ".....", "....."], snake: [[0, 2], [0, 1], [0, 0]], goal: [3, 4], closed: [[3, 0, "never"]] };
const TOOLS = ["walls", "snake", "goals", "food", "food", "queue", "pose", "pose"];

function generator(seed) {
  let state = seed;
  return (choices) => Math.floor(((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32) * choices);
}

/** The draft as Copy link gives it, and what the page says of it, which would show what a link lacks. */
async function look(page) {
  const link = await page.evaluate(
    () =>
      new Promise((copied) => {
        navigator.clipboard.writeText = async (link) => copied(link);
        document.getElementById("share").click();
      }),
  );
  const shown = await page.evaluate(async () => {
    document.getElementById("dismiss").click();
    await new Promise(requestAnimationFrame);
    const text = (id) => document.getElementById(id).textContent;
    const fields = ["rows", "cols", "growth"].map((id) => document.getElementById(id).value);
    return [...fields, text("facts"), text("code"), /^The (pose|queue).*/.exec(text("answer"))?.[0]];
  });
  return { draft: draftIn(link), shown };
}

async function edit(page, below, { map }) {
  const cell = () => [below(map.length), below(map[0].length)];
  const arrow = () => `${below(2) ? "Shift+" : ""}Arrow${["Up", "Down", "Left", "Right"][below(4)]}`;
  const kind = below(10);
  if (kind < 8) await page.check(`[value=${TOOLS[below(TOOLS.length)]}]`);
  if (kind < 6) return drag(page, ...Array.from({ length: 1 + below(3) }, cell));
  if (kind < 8) return page.focus("#board").then(() => press(page, arrow().replace("Shift+", ""), below(2) ? "Space" : arrow()));
  if (kind < 9) return page.click(["#blocks", "#wrap", "#safe", "#clear"][below(4)]);
  const field = ["#rows", "#cols", "#growth"][below(3)];
  return enter(page, field, field === "#growth" ? below(3) : 3 + below(4));
}

for (const seed of SEEDS) {
  scenario(`random edits, undos and reloads lose nothing (seed ${seed})`, async (page) => {
    const below = generator(seed);
    await paste(page, JSON.stringify(START));
    await answer(page, /^5 moves/);
    const seen = [await look(page)];
    const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
    let at = 0;
    for (let step = 1; step <= STEPS; step++) {
      const kind = below(10);
      if (kind < 6) {
        await edit(page, below, seen[at].draft);
        const now = await look(page);
        // What changes nothing is no step, and leaves Redo as it is.
        if (!isSame(now, seen[at])) seen.splice(++at, Infinity, now);
        continue;
      }
      if (kind < 7 && at > 0) await press(page, "Control+z").then(() => at--);
      else if (kind < 8 && at < seen.length - 1) await press(page, "Control+Shift+z").then(() => at++);
      else await reload(page);
      assert.deepEqual(await look(page), seen[at], `step ${step}`);
    }
    assert.ok(seen.length > 10);
    while (at > 0) {
      await page.click("#undo");
      assert.deepEqual(await look(page), seen[--at], `back to edit ${at}`);
    }
  });
}
