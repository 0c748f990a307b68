// Links, paste and saving in Firefox. Playwright needs a build of its own, so Puppeteer drives the usual one.

import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { findBrowser, startSite, VERSION_1_LINK } from "./site.js";

const downloads = mkdtempSync(join(tmpdir(), "snakepath-"));
let site, page;

before(async () => {
  const extraPrefsFirefox = {
    "browser.download.dir": downloads,
    "browser.download.folderList": 2,
    // The list of downloads would take the focus from the page.
    "browser.download.alwaysOpenPanel": false,
    "browser.download.panel.shown": true,
    "dom.events.testing.asyncClipboard": true,
  };
  site = await startSite(() => puppeteer.launch({ browser: "firefox", executablePath: findBrowser("FIREFOX", ["firefox-esr", "firefox"]), extraPrefsFirefox }));
});

after(async () => {
  await site.close();
  rmSync(downloads, { recursive: true });
});

/** Opens a tab of its own, so that no test depends on the one before. */
async function open(address) {
  page = await site.browser.newPage();
  await page.goto(address);
}

/** Also waits for the next frame, which scrolls to a new puzzle. A click that is aimed before it would miss. */
async function shows(id, text) {
  await page.waitForFunction((id, text) => document.getElementById(id)?.textContent.includes(text), {}, id, text);
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
}

async function paste(text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.focus("#paste");
  await page.keyboard.down("Control");
  await page.keyboard.press("v");
  await page.keyboard.up("Control");
}

test("a link of version 1 opens, and its puzzle is saved whole", { timeout: 60_000 }, async () => {
  await open(site.url + VERSION_1_LINK);
  await shows("answer", "to a safe meal");
  await page.select("#format", "drawing");
  await page.click("#save");
  const path = join(downloads, "puzzle.txt");
  while (!existsSync(path) || readFileSync(path).length === 0) await setTimeout(50);
  assert.equal(readFileSync(path, "utf8"), "id: kept\ntail: blocks\nwrap: yes\nsafe: yes\ngrow: 1\nclosed: 0 0 3\n.@..\n@#..\n.H<<\n\n");
});

test("each paste is answered, and a copied link opens in another tab", async () => {
  await open(site.url);
  await shows("answer", "17 moves");
  await paste(">H..@");
  await shows("answer", "3 moves");
  await paste(">HF..@");
  await shows("answer", "4 moves to eat the food");
  await page.click("#share");
  await shows("message", "The link is copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await open(link);
  await shows("answer", "4 moves to eat the food");
});
