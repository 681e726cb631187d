// All that the viewer needs of the browser. `src/app/page.rs` is the other end.
/* global canvas, importObject, wasm_memory:writable, wasm_exports:writable, add_missing_functions_stabs */
"use strict";

const PREFIX = "isogen ";
const LARGEST_FILE = 512 << 20;
const notice = /** @type {HTMLElement} */ (document.querySelector("#notice"));
const busy = /** @type {HTMLElement} */ (document.querySelector("#busy"));
const bar = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));
const picker = /** @type {HTMLInputElement} */ (document.querySelector("input"));

/** @type {Uint8Array[]} */
const outbox = [];
/** @type {Uint8Array<ArrayBuffer>[]} */
const inbox = [];
/** @type {(text: string) => Uint8Array} */
const encode = (text) => new TextEncoder().encode(text);
/** @type {(bytes: Uint8Array) => string} */
const decode = (bytes) => new TextDecoder().decode(bytes);
/** @type {(topic: string, name: string, bytes?: Uint8Array) => void} */
const tell = (topic, name, bytes = new Uint8Array()) => void outbox.push(encode(topic), encode(name), bytes);

/** @param {string} text */
function fail(text) {
  if (bar.hidden) return;
  bar.hidden = true;
  notice.hidden = false;
  notice.lastElementChild?.replaceChildren(text);
}

/** @type {(cause: unknown) => void} */
const stopped = (cause) => fail(`isogen has stopped (${cause}). Reload the page to get your work back.`);

/** @type {Record<string, (name: string, bytes: Uint8Array<ArrayBuffer>) => void>} */
const topics = {
  address: (link) => history.replaceState(null, "", link),
  copy: (link) => void navigator.clipboard?.writeText(new URL(link, location.href).href),
  pick: () => picker.click(),
  download(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },
  store: (key, bytes) => localStorage.setItem(PREFIX + key, decode(bytes)),
  forget: (key) => localStorage.removeItem(PREFIX + key),
  shown: (time) => void performance.measure("generate", { start: 0, duration: Number(time) }),
  busy: () => void (busy.hidden = false),
  idle() {
    busy.hidden = true;
    if (!bar.hidden) notice.hidden = true;
  },
  stopped,
};

Object.assign(importObject.env, {
  /** @type {(at: number, length: number) => void} */
  page_put(at, length) {
    if (inbox.push(new Uint8Array(wasm_memory.buffer, at >>> 0, length).slice()) < 3) return;
    const [topic, name, bytes] = inbox.splice(0);
    try {
      topics[decode(topic)](decode(name), bytes);
    } catch (error) {
      tell(decode(topic) === "store" ? "not stored" : "failed", String(error));
    }
  },
  page_waiting: () => outbox[0]?.length ?? -1,
  /** @type {(at: number) => void} */
  page_take: (at) => new Uint8Array(wasm_memory.buffer).set(outbox.shift() ?? [], at >>> 0),
  page_now: () => performance.timeOrigin + performance.now(),
});

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** The files that were dropped, which unsaved work may need after a reload. */
async function shelf() {
  const request = indexedDB.open("isogen");
  request.onupgradeneeded = () => request.result.createObjectStore("files");
  return (await answer(request)).transaction("files", "readwrite").objectStore("files");
}

/** @param {File[]} files */
async function take(files) {
  const large = files.find((file) => file.size > LARGEST_FILE);
  if (large) return tell("failed", `${large.name} is too large for a page; the desktop's isogen can open it`);
  const read = await Promise.all(files.map(async (file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })));
  for (const { name, bytes } of read) tell("file", name, bytes);
  const store = await shelf();
  await Promise.all(read.map((file) => answer(store.put(file, file.name))));
}

/** @type {(files: FileList | null | undefined) => void} */
const receive = (files) => void take([...(files ?? [])]).catch((error) => tell("failed", String(error)));

/** A browser may forbid all storage. Whatever is stored later then says so. */
async function recall() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  for (const key of keys) tell("stored", key.slice(PREFIX.length), encode(localStorage[key]));
  const store = await shelf();
  // Only work and links can need them.
  if (keys.length === 0 && !location.hash) store.clear();
  for (const { name, bytes } of await answer(store.getAll())) tell("file", name, bytes);
}

async function start() {
  if (!document.createElement("canvas").getContext("webgl")) {
    return fail("isogen needs WebGL, which this browser lacks or has turned off.");
  }
  const response = await fetch("isogen.wasm");
  if (!response.ok) return fail(`isogen.wasm could not be loaded (${response.status}).`);
  const counter = new TransformStream({
    transform(chunk, onward) {
      bar.value += chunk.length;
      onward.enqueue(chunk);
    },
  });
  const module = await WebAssembly.compile(await new Response(response.body?.pipeThrough(counter)).arrayBuffer());
  add_missing_functions_stabs(module);
  const { exports } = await WebAssembly.instantiate(module, importObject);
  wasm_memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  wasm_exports = /** @type {typeof wasm_exports} */ (exports);
  tell("address", location.hash);
  await recall().catch(console.warn);
  wasm_exports.main();
}

picker.onchange = () => {
  receive(picker.files);
  picker.value = "";
  canvas.focus();
};
// These come before gl.js's own, which would read the files a second time.
for (const type of /** @type {const} */ (["dragover", "drop"])) {
  const handle = (/** @type {DragEvent} */ event) => {
    event.preventDefault();
    event.stopPropagation();
    if (type === "drop") receive(event.dataTransfer?.files);
  };
  addEventListener(type, handle, true);
}
/** @param {KeyboardEvent} event */
function keepShortcuts(event) {
  // gl.js knows only Ctrl, where a Mac has Cmd.
  if (event.metaKey) Object.defineProperty(event, "ctrlKey", { value: true });
  if (event.ctrlKey && /^Key[SOZYE]$/.test(event.code)) event.preventDefault();
}
addEventListener("keydown", keepShortcuts, true);
addEventListener("hashchange", () => location.reload());
addEventListener("error", (event) => stopped(event.message));
start().catch(stopped);
