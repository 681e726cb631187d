// Times the page beside the command on one thread. It needs `assets/web/build` and `cargo build --release`.
"use strict";

const { execFileSync } = require("node:child_process");
const path = require("node:path");
const fs = require("node:fs");
const os = require("node:os");
const zlib = require("node:zlib");
const { WEB, changeMap, generated, launch } = require("../tests/web/browser.js");

const RUNS = 15;
/** @type {(words: string) => string} */
const isogen = (words) =>
  execFileSync(path.join(WEB, "../release/isogen"), words.split(" "), { env: { RAYON_NUM_THREADS: "1" }, stdio: "pipe" }).toString();
/** @type {(values: number[]) => number} */
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

async function main() {
  const { browser, address, close } = await launch();
  console.log("| Map | In the page | One native thread | Ratio |\n|---|---|---|---|");
  for (const [preset, side] of [["hills", 64], ["hills", 256], ["hills", 1024], ["tycoon", 256], ["skirmish", 256]]) {
    const recipe = path.join(fs.mkdtempSync(path.join(os.tmpdir(), "isogen-")), "map.ron");
    isogen(`--preset ${preset} --size ${side} -o ${recipe}`);
    // Drawing by software would take the cores, so the window is small.
    const page = await browser.newPage({ viewport: { width: 420, height: 160 } });
    await changeMap(page, () => page.goto(`${address}#1${zlib.deflateSync(fs.readFileSync(recipe)).toString("base64url")}`));
    const inPage = [];
    for (let run = 0; run < RUNS; run++) {
      await changeMap(page, () => page.keyboard.press("r"));
      inPage.push(...(await generated(page)));
    }
    await page.close();
    const native = Array.from({ length: RUNS }, () => {
      /** @type {number[]} */
      const stages = Object.values(JSON.parse(isogen(`${recipe} --seed random --stats`)).timings_ms);
      return stages.reduce((sum, time) => sum + time);
    });
    fs.rmSync(path.dirname(recipe), { recursive: true });
    const [ours, theirs] = [median(inPage), median(native)];
    console.log(`| \`${preset}\` ${side}² | ${ours.toFixed(1)} ms | ${theirs.toFixed(1)} ms | ${(ours / theirs).toFixed(1)} |`);
  }
  await close();
}

main();
