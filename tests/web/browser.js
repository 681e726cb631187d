// Serves target/web to a headless Chromium, for the page's tests and its benchmark.
"use strict";

const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const { chromium } = require("playwright-core");

const WEB = path.join(__dirname, "../../target/web");
const FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"];

/** @param {string[]} flags */
async function launch(flags = FLAGS) {
  // It is the plainest of hosts: in a subfolder, and with no header but the type of the page.
  const server = http.createServer((request, response) => {
    const name = path.basename(request.url ?? "");
    const file = path.join(WEB, name === "isogen" ? "index.html" : name);
    if (!fs.existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, file.endsWith(".html") ? { "content-type": "text/html" } : {}).end(fs.readFileSync(file));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(null)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  const browser = await chromium.launch({ executablePath, args: flags });
  const close = () => browser.close().then(() => server.close());
  return { browser, address: `http://127.0.0.1:${port}/isogen/`, close };
}

/**
 * The milliseconds that each map shown so far took to generate.
 * @param {import("playwright-core").Page} page
 */
const generated = (page) => page.evaluate(() => performance.getEntriesByName("generate").map((entry) => entry.duration));

/**
 * Does `act`, and waits for the map that it gives.
 * @param {import("playwright-core").Page} page
 * @param {() => Promise<unknown>} act
 */
async function changeMap(page, act) {
  await page.evaluate(() => performance.clearMeasures());
  await act();
  await page.waitForFunction(() => performance.getEntriesByName("generate").length > 0, null, { timeout: 120_000 });
}

module.exports = { WEB, changeMap, generated, launch };
