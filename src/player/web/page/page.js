// Downloads the player and the game, and starts it. src/player/web/web_player.c is the other half.
"use strict";

/** @typedef {Map<string, Uint8Array>} Files Each file's bytes, by its path. */
/** @typedef {Record<string, any>} Player Emscripten's module, which stance.js makes. */

const settings = document.body.dataset;
const element = (id) => document.getElementById(id);
const canvas = element("canvas");
const GAME_FOLDER = "/game", DATA_FOLDER = "/data";

// ---- What the page says

/**
 * @param {string} text
 * @param {boolean} offersRestart
 */
function showCover(text, offersRestart) {
  element("status").textContent = text;
  element("progress").hidden = true;
  element("again").hidden = !offersRestart;
  element("again").onclick = () => location.reload();
  element("cover").hidden = false;
}

/**
 * A note over the game, in place of the last one of its kind.
 * @param {string} kind
 * @param {string | Node} content
 */
function showNote(kind, content) {
  element(`note-${kind}`)?.remove();
  const note = Object.assign(document.createElement("div"), { id: `note-${kind}` });
  const close = Object.assign(document.createElement("button"), { textContent: "Close" });
  close.onclick = () => { note.remove(); canvas.focus(); };
  note.append(content, close);
  element("notes").append(note);
}

/**
 * @param {Uint8Array | Blob} bytes
 * @param {string} name
 * @returns {HTMLAnchorElement}
 */
function linkTo(bytes, name) {
  const href = URL.createObjectURL(new Blob([bytes]));
  return Object.assign(document.createElement("a"),
    { href, download: name, textContent: `Download ${name}` });
}

let hasWarnedOfStorage = false;
function warnOfStorage() {
  if (hasWarnedOfStorage) return;
  hasWarnedOfStorage = true;
  showNote("storage", "This browser refuses storage, so nothing is saved once you leave the page.");
}

// ---- Loading

/**
 * Each address ends with "?SIZE-CHECKSUM".
 * @param {string[]} addresses
 * @returns {Promise<Files[]>}
 */
function downloadAll(addresses) {
  const sizeOf = (address) => parseInt(address.split("?")[1], 10);
  const progress = element("progress");
  progress.max = addresses.map(sizeOf).reduce((a, b) => a + b);
  progress.value = 0;
  return Promise.all(addresses.map(async (address) => {
    const response = await fetch(address);
    const name = address.split("?")[0];
    if (!response.ok) throw new Error(`${name} cannot be downloaded (${response.status}).`);
    const reader = response.body.getReader(), parts = [];
    for (let part; !(part = await reader.read()).done; ) {
      parts.push(part.value);
      progress.value += part.value.length;
      element("status").textContent = `Loading… ${Math.round(100 * progress.position)}%`;
    }
    return unzip(new Uint8Array(await new Blob(parts).arrayBuffer()));
  }));
}

/** @param {string} src */
function loadScript(src) {
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Error(`${src} cannot be downloaded.`));
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
}

/**
 * @param {Player} player
 * @param {string} path
 * @param {Uint8Array} bytes
 */
function writeFile(player, path, bytes) {
  player.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  player.FS.writeFile(path, bytes);
}

/**
 * The player with its fonts, and these files as its game. It is not started yet.
 * @param {Files} playerFiles
 * @param {Files} gameFiles
 * @param {object} hooks
 * @returns {Promise<Player>}
 */
async function createPlayer(playerFiles, gameFiles, hooks) {
  const player = await createStance({
    canvas,
    wasmBinary: playerFiles.get("stance.wasm"),
    preRun: [(module) => { module.ENV.XDG_DATA_HOME = DATA_FOLDER; }],
    ...hooks,
  });
  playerFiles.delete("stance.wasm");
  for (const [name, bytes] of playerFiles) writeFile(player, `/${name}`, bytes);
  for (const [name, bytes] of gameFiles) writeFile(player, `${GAME_FOLDER}/${name}`, bytes);
  return player;
}

// ---- Saves

/**
 * The player writes each file as a draft, and then renames it.
 * @param {Player} player
 * @param {FileStore} store
 */
function keepDataFolder(player, store) {
  const { FS } = player, { rename, unlink } = FS;
  for (const [path, bytes] of store.found) writeFile(player, path, bytes);
  FS.rename = (draft, path) => {
    rename(draft, path);
    if (!path.startsWith(`${DATA_FOLDER}/`)) return;
    const name = path.slice(path.lastIndexOf("/") + 1);
    // Screenshots and recordings are for people, who cannot reach this folder.
    if (/\.(png|recording)$/.test(name)) showNote("file", linkTo(FS.readFile(path), name));
    else store.put(path, FS.readFile(path));
  };
  FS.unlink = (path) => {
    unlink(path);
    store.remove(path);
  };
  const flush = () => player._web_flush();
  addEventListener("pagehide", flush);
  document.addEventListener("visibilitychange", flush);
}

// ---- Sound, keys and size

/** @param {Player} player */
function fitIn(player) {
  // Browsers allow sound only from a press.
  for (const type of ["keydown", "pointerdown", "pointerup", "touchend"])
    addEventListener(type, () => player.SDL2?.audioContext?.resume(), true);
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("pointerdown", () => canvas.focus());
  canvas.addEventListener("blur", () => player._web_release_keys());

  // SDL would take every key, and leave no way to reload the page.
  const browserKeys = settings.tools ? ["F11"] : ["F5", "F11", "F12"];
  addEventListener("keydown", (event) => {
    const isReload = (event.ctrlKey || event.metaKey) && event.code === "KeyR";
    if (isReload || browserKeys.includes(event.key)) event.stopPropagation();
  }, true);

  // SDL measures the canvas only when the whole page is resized, and the player may size it too.
  (function follow() {
    const box = canvas.getBoundingClientRect();
    const isOff = (pixels, size) => Math.abs(pixels - size * devicePixelRatio) > devicePixelRatio + 1;
    if (box.width > 0 && (isOff(canvas.width, box.width) || isOff(canvas.height, box.height)))
      dispatchEvent(new UIEvent("resize"));
    requestAnimationFrame(follow);
  })();
}

// ---- Starting

/**
 * index.html?seed=7 is as --seed 7.
 * @returns {string}
 */
function flagsFromAddress() {
  const given = new URLSearchParams(location.search);
  return ["seed", "dt", "frames"].filter((name) => given.has(name))
    .flatMap((name) => [`--${name}`, given.get(name)]).join("\n");
}

async function start() {
  if (location.protocol === "file:") {
    throw new Error("A browser plays this game only from a web server. Put this folder on one, " +
      "or run\npython3 -m http.server --bind 127.0.0.1\n" +
      "in it, and open the address that it prints.");
  }
  if (!window.WebAssembly || !window.DecompressionStream)
    throw new Error("This browser is too old to play the game.");
  const title = element("cover").querySelector("h1").textContent;
  const [[playerFiles, gameFiles], store] = await Promise.all([
    downloadAll([settings.player, settings.game]),
    FileStore.open(`stance:${settings.identity}`, warnOfStorage),
    settings.tools && loadScript(`editor/editor.js?${settings.player.split("?")[1]}`),
  ]);
  if (gameFiles.has(settings.icon)) {
    document.querySelector("link[rel=icon]").href =
      URL.createObjectURL(new Blob([gameFiles.get(settings.icon)]));
  }

  const editor = settings.tools ? await Editor.open(gameFiles) : null;
  let lastError = "";
  const player = await createPlayer(playerFiles, gameFiles, {
    print(line) { console.log(line); editor?.log(line); },
    printErr(line) { console.warn(line); editor?.log(line); lastError = line; },
    onEnd: () => showCover("The game has ended.", true),
    onAbort: (why) => showCover(`The game has stopped: ${why}`, true),
  });
  keepDataFolder(player, store);
  editor?.connect(player);
  if (!player.ccall("web_play", "boolean", ["string", "boolean", "string"],
    [title, Boolean(editor), flagsFromAddress()])) {
    throw new Error(`The game cannot start.\n${lastError}`);
  }
  fitIn(player);
  element("cover").hidden = true;
  canvas.focus();
}

start().catch((error) => showCover(error.message ?? String(error), false));
