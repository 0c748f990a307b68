// Serves the built site from a sub-path, and opens it in Chromium.

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { chromium } from "playwright-core";

const SITE = new URL("../../target/web/", import.meta.url);
const PREFIX = "/some/sub/path/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

function findBrowser() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const found = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const path = process.env.CHROMIUM ?? found.find(existsSync);
  if (!path) throw new Error("install Chromium, or set CHROMIUM to a browser's path");
  return path;
}

export async function startSite() {
  const server = createServer(async (request, response) => {
    const name = request.url.slice(PREFIX.length) || "index.html";
    const isOurs = request.url.startsWith(PREFIX) && /^[\w.]+$/.test(name);
    const body = isOurs && (await readFile(new URL(name, SITE)).catch(() => null));
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(body || "");
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const browser = await chromium.launch({ executablePath: findBrowser(), args: ["--disable-gpu", "--disable-quic"] });
  return {
    browser,
    folder: SITE,
    url: `http://127.0.0.1:${server.address().port}${PREFIX}`,
    async close() {
      await browser.close();
      server.close();
    },
  };
}
