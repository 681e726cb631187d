// The page in a real browser. It needs `assets/web/build` and `cargo build` first.
"use strict";

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { after, afterEach, before, beforeEach, test } = require("node:test");
const zlib = require("node:zlib");
const { WEB, changeMap, launch } = require("./browser.js");

const ISOGEN = path.join(WEB, "../debug/isogen");
/** Places in a window of 1280x720. */
const WATER_SLIDER = [150, 292];
const MIDDLE = [810, 400];

let host, folder;
before(async () => (host = await launch()));
after(() => host.close());
beforeEach(() => (folder = fs.mkdtempSync(path.join(os.tmpdir(), "isogen-"))));
afterEach(async () => {
  await Promise.all(host.browser.contexts().map((context) => context.close()));
  fs.rmSync(folder, { recursive: true });
});

const run = (program, ...words) => execFileSync(program, words, { cwd: folder, stdio: "pipe" }).toString();
const isogen = (words) => run(ISOGEN, ...words.split(" "));
const read = (name) => fs.readFileSync(path.join(folder, name));
const linkTo = (ron) => `${host.address}#1${zlib.deflateSync(ron).toString("base64url")}`;
const recipeIn = (page) => zlib.inflateSync(Buffer.from(page.url().split("#1")[1], "base64url")).toString();
const copies = (page) => page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("unsaved")).length);

/** Lets the viewer see what has just been done. */
async function frames(page, count = 3) {
  for (let frame = 0; frame < count; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
}

/** A page in a fresh profile, which may ask nothing of any other host. */
async function visit(address, options = {}) {
  const context = await host.browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
  const page = await context.newPage();
  page.on("request", (request) => assert.match(request.url(), /^(blob:)?http:\/\/127\.0\.0\.1:/));
  page.on("pageerror", assert.ifError);
  await changeMap(page, () => page.goto(address));
  await frames(page);
  return page;
}

async function press(page, key) {
  await page.keyboard.press(key);
  await frames(page);
}

async function drag(page, [x, y], across) {
  for (const act of [() => page.mouse.move(x, y), () => page.mouse.down(), () => page.mouse.move(x + across, y), () => page.mouse.up()]) {
    await act();
    await frames(page);
  }
}

/** Does `act`, and waits until the address has a recipe that matches. */
async function changeAddress(page, pattern, act) {
  await act();
  for (let tries = 0; !(page.url().includes("#1") && pattern.test(recipeIn(page))); tries++) {
    assert.ok(tries < 300, `the recipe never matched ${pattern}`);
    await frames(page, 1);
  }
}

function drop(page, ...names) {
  const files = names.map((name) => [path.basename(name), read(name).toString("base64")]);
  return page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of files) dataTransfer.items.add(new File([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))], name));
    document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, files);
}

/** Saves what `keys` download, and unpacks a zip into `page/`. */
async function download(page, ...keys) {
  const started = page.waitForEvent("download", { timeout: 120_000 });
  for (const key of keys) await press(page, key);
  const name = (await started).suggestedFilename();
  await (await started).saveAs(path.join(folder, name));
  if (name.endsWith(".zip")) run("python3", "-m", "zipfile", "-e", name, "page");
  return name;
}

/** The command gives the very TMX that the page exports, for the page's link. */
async function assertExportsLikeTheCommand(page, name) {
  assert.equal(await download(page, "Control+e", "Enter"), `${name}.zip`);
  isogen(`${page.url()} -o ${name}.tmx --force`);
  assert.equal(read(`page/${name}.tmx`).toString(), read(`${name}.tmx`).toString());
  for (const image of ["tiles", "props"]) assert.ok(read(`page/${name}.${image}.png`).equals(read(`${name}.${image}.png`)), image);
}

test("the download is at most 2.5 MB", () => {
  const sizes = fs.readdirSync(WEB).map((name) => zlib.gzipSync(fs.readFileSync(path.join(WEB, name))).length);
  const total = sizes.reduce((sum, size) => sum + size);
  assert.ok(total <= 2_500_000, `${total} bytes`);
});

test("work outlasts a reload, and its link brings a friend to the same map", async () => {
  const page = await visit(host.address);
  await changeAddress(page, /water: \(share: 0\.[4-6]/, () => drag(page, WATER_SLIDER, 20));
  await press(page, "h");
  await changeAddress(page, /Hill/, () => drag(page, MIDDLE, 60));
  const link = page.url();
  await changeMap(page, () => page.reload());
  await download(page, "Control+s", "Enter");
  isogen(`${link} -o linked.ron`);
  assert.deepEqual(read("map.ron"), read("linked.ron"));
  assert.equal(await copies(page), 0);
  await assertExportsLikeTheCommand(await visit(link), "map");
});

test("a link does not overwrite unsaved work, and a broken one does no harm", async () => {
  const page = await visit(linkTo("(size: 20)"));
  await changeAddress(page, /seed: \d\d/, () => press(page, "r"));
  const work = recipeIn(page);
  for (const link of [linkTo("(size: 30)"), page.url().slice(0, -9)]) {
    await changeMap(page, () => page.goto(link));
    await frames(page);
    assert.equal(await copies(page), 1);
  }
  await page.goto("about:blank");
  await changeMap(page, () => page.goto(host.address));
  await frames(page);
  await changeAddress(page, /size: \(20, 20\)/, () => press(page, "Enter"));
  assert.equal(recipeIn(page), work);
});

test("a dropped heightmap gives the command's map, also after a reload", async () => {
  const rows = Array.from({ length: 40 }, (_, y) => Array.from({ length: 50 }, (_, x) => 900 - (x - 20) ** 2 - (y - 25) ** 2));
  fs.writeFileSync(path.join(folder, "dome.asc"), `ncols 50\nnrows 40\nxllcorner 0\nyllcorner 0\ncellsize 30\n${rows.map((row) => row.join(" ")).join("\n")}`);
  const page = await visit(linkTo("(size: 20)"));
  await changeAddress(page, /dome\.asc/, () => drop(page, "dome.asc"));
  await changeMap(page, () => page.reload());
  await assertExportsLikeTheCommand(page, "map");
});

test("symmetry, towns and a dropped theme give the command's bytes too", async () => {
  isogen("theme export arid -o kit");
  isogen("--preset skirmish --size 71 --set towns.count=2 -o start.ron");
  const page = await visit(linkTo(read("start.ron")));
  const kit = fs.readdirSync(path.join(folder, "kit"));
  kit.forEach((name) => fs.renameSync(path.join(folder, "kit", name), path.join(folder, name)));
  await changeAddress(page, /theme\.ron/, () => drop(page, ...kit));
  await assertExportsLikeTheCommand(page, "map");
});

test("exporting over a picked TMX keeps the user's layers", async () => {
  isogen("--size 24 -o town.tmx");
  const mine = '<objectgroup id="900" name="Mine"><object id="9000" name="Inn" x="300" y="300"/></objectgroup></map>';
  fs.writeFileSync(path.join(folder, "town.tmx"), read("town.tmx").toString().replace("</map>", mine));
  const page = await visit(linkTo("(size: 20)"));
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Control+o")]);
  const files = ["town.tmx", "town.tiles.png", "town.props.png"];
  await changeAddress(page, /size: \(24, 24\)/, () => chooser.setFiles(files.map((name) => path.join(folder, name))));
  await changeAddress(page, /seed: \d\d/, () => press(page, "r"));
  assert.equal(await download(page, "F5"), "town.zip");
  assert.deepEqual(fs.readdirSync(path.join(folder, "page")).sort(), files.sort());
  assert.match(read("page/town.tmx").toString(), /name="Inn"/);
});

test("two fingers zoom a dense screen, and draw nothing", async () => {
  const page = await visit(linkTo("(size: 20)"), { viewport: { width: 820, height: 600 }, deviceScaleFactor: 2, hasTouch: true });
  assert.deepEqual(await page.evaluate(() => [canvas.width, canvas.height]), [1640, 1200]);
  await press(page, "1");
  // It lies beside the map until that is magnified.
  const corner = () => page.screenshot({ clip: { x: 400, y: 180, width: 30, height: 30 } });
  const before = await corner();
  const input = await page.context().newCDPSession(page);
  for (const [type, ...xs] of [["touchStart", 560], ["touchStart", 560, 600], ["touchMove", 480, 680], ["touchEnd"]]) {
    await input.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y: 320, id })) });
    await frames(page);
  }
  assert.ok(!(await corner()).equals(before));
  assert.equal(await copies(page), 0);
});

test("without WebGL there is a plain message", async () => {
  const plain = await launch(["--disable-3d-apis"]);
  const page = await plain.browser.newPage();
  await page.goto(plain.address);
  const text = await page.textContent("#notice p");
  await plain.close();
  assert.match(text, /needs WebGL/);
});
