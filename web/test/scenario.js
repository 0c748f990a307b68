// What the tests in Chromium share.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { inflateSync } from "node:zlib";
import { startSite } from "./site.js";

export const ALERT = "[role=alert]";
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true, colorScheme: "dark", reducedMotion: "reduce" };
export const example = (name) => readFileSync(new URL(`../../examples/${name}`, import.meta.url), "utf8");

export let site;
before(async () => (site = await startSite()));
after(() => site.close());

/** Runs `body` on a fresh page, which must raise no error and ask nothing of another site. */
export function scenario(name, body, options = {}) {
  test(name, async () => {
    const context = await site.browser.newContext({ viewport: { width: 1200, height: 900 }, ...options });
    const [page, faults] = [await context.newPage(), []];
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => [site.url, `blob:${new URL(site.url).origin}`].some((own) => request.url().startsWith(own)) || faults.push(request.url()));
    await page.goto(site.url);
    await answer(page, "17 moves");
    await body(page);
    await context.close();
    assert.deepEqual(faults, []);
  });
}

export const answer = (page, hasText) => page.getByRole("status").filter({ hasText }).waitFor();
export const shows = (page, selector, hasText) => page.locator(selector, { hasText }).waitFor();

export async function paste(page, text) {
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

export async function centre(page, [row, col]) {
  const box = await page.locator("#board").boundingBox();
  const size = box.width / Number(await page.inputValue("#cols"));
  return [box.x + (col + 0.5) * size, box.y + (row + 0.5) * size];
}

export async function drag(page, ...cells) {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await page.mouse.move(...(await centre(page, cells[0])));
  await page.mouse.down();
  for (const cell of cells.slice(1)) await page.mouse.move(...(await centre(page, cell)));
  await page.mouse.up();
}

export async function download(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return readFileSync(await file.path(), "utf8");
}

export async function save(page, format) {
  await page.selectOption("#format", format);
  return download(page, "#save");
}

export async function loadSmallBoard(page) {
  await paste(page, ">H...\n.....\n....@");
  await answer(page, /^5 moves/);
}

export async function drop(page, files) {
  await page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, Object.entries(files).map(([name, bytes]) => [name, [...Buffer.from(bytes)]]));
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Pastes as a user does, through the clipboard. */
export async function pasteHere(page, text) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("Control+v");
}

export async function pasteInBox(page, text) {
  await page.focus("#paste");
  await pasteHere(page, text);
}

/** The link that Copy link gives. */
export async function copyLink(page) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate(() => document.getElementById("dismiss").click());
  await page.click("#share");
  await shows(page, ALERT, "The link is copied");
  return page.evaluate(() => navigator.clipboard.readText());
}

/** What a link holds, read without the page: the puzzle, with its unfinished parts. */
export function draftIn(link) {
  const lines = inflateSync(Buffer.from(link.split("=")[1], "base64url")).toString().trim().split("\n");
  return Object.assign(...lines.map((line) => JSON.parse(line)));
}

export async function reload(page) {
  await page.reload();
  await answer(page, /^(?!Loading)/);
}

/** Types over a number, and presses Enter. */
export async function enter(page, selector, number) {
  await page.click(selector, { clickCount: 3 });
  await page.keyboard.type(String(number));
  await press(page, "Enter");
}

/** How many pixels of a colour lie within 6 of a point on the board, which is given in cells. */
export async function pixelsAt(page, cell, colour) {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  return page.evaluate(([[x, y], colour]) => {
    const canvas = document.getElementById("board");
    const { left, top } = canvas.getBoundingClientRect();
    const wanted = getComputedStyle(canvas).getPropertyValue(colour).match(/\w\w/g).map((hex) => parseInt(hex, 16));
    const { data } = canvas.getContext("2d").getImageData(x - left - 6, y - top - 6, 12, 12);
    return data.filter((_, at) => at % 4 === 0 && wanted.every((value, channel) => data[at + channel] === value)).length;
  }, [await centre(page, cell), colour]);
}
