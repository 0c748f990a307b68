// Serves the built site from a sub-path, and finds browsers.

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { chromium } from "playwright-core";

const SITE = new URL("../../target/web/", import.meta.url);
// People keep links. These must open, whole, in every later release.
export const VERSION_1_LINK =
  "#v1=eJw1TUsOwiAUvMu4nbxQ3HEVwuLZomlAaQrGhendDaKb-STzeWNd4JDi1kDcdYPzEBEBIadB3QWiPjRFOO8tp0Bvab94_mEgmq4ZDpdc5lRBzLnUuPSKoRmR194v2v6MRNVr_Otb0VxHso9PNCEcH_HBLCY";
export const VERSION_2_LINK =
  "#v2=eJwdyzEKgDAMRuHdY_xzKK3gkquEDEGKitUWW3QQ7y66PL7l3disgAXOOdBfJdTd1ggW8RSUxJNXJUzZUgXLxyNfbQYPhGZLAuO00VqseLobJdf_DtSrPi9gAR0F";
const PREFIX = "/some/sub/path/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** The first of these programs on the path, unless an environment variable names one. */
export function findBrowser(variable, names) {
  const found = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const path = process.env[variable] ?? found.find(existsSync);
  if (!path) throw new Error(`install ${names[0]}, or set ${variable} to its path`);
  return path;
}

function launchChromium() {
  const executablePath = findBrowser("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export async function startSite(launch = launchChromium) {
  const server = createServer(async (request, response) => {
    const name = request.url.slice(PREFIX.length) || "index.html";
    const isOurs = request.url.startsWith(PREFIX) && /^[\w.]+$/.test(name);
    const body = isOurs && (await readFile(new URL(name, SITE)).catch(() => null));
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(body || "");
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const browser = await launch();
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
