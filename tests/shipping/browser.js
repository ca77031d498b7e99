// Packs games for the web, serves them as a plain static host would, and opens them in Chromium.
"use strict";
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const http = require("node:http");
const os = require("node:os");
const path = require("node:path");
const { chromium } = require("playwright-core");

const STANCE = process.env.STANCE ?? path.resolve("build/stance");
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const PATIENCE = 60000;

/** A new folder, which is removed when the test `t` ends. */
function folder(t) {
  const made = fs.mkdtempSync(path.join(os.tmpdir(), "stance-web-"));
  t.after(() => fs.rmSync(made, { recursive: true }));
  return made;
}

function writeGame(t, files) {
  const game = folder(t);
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(game, name), text);
  return game;
}

/** The folder of a game's web pack, unzipped. */
function pack(t, game, ...flags) {
  const site = folder(t), zip = path.join(folder(t), "pack.zip");
  execFileSync(STANCE, ["pack", game, "--for", "web", "--out", zip, ...flags]);
  execFileSync("unzip", ["-q", zip, "-d", site]);
  return site;
}

/** The site lies under a path, as on most hosts. `sent` counts the bytes. */
async function serve(t, site) {
  const server = http.createServer((request, response) => {
    const name = decodeURIComponent(request.url.split("?")[0]).replace(/^\/games\/mine\//, "");
    fs.readFile(path.join(site, path.normalize(`/${name || "index.html"}`)), (error, bytes) => {
      server.sent += bytes?.length ?? 0;
      response.writeHead(error ? 404 : 200,
        { "Content-Type": TYPES[path.extname(name || ".html") || ".html"] ?? "application/zip" });
      response.end(bytes);
    });
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  t.after(() => { server.closeAllConnections(); server.close(); });
  return Object.assign(server,
    { sent: 0, url: `http://127.0.0.1:${server.address().port}/games/mine/` });
}

function launch() {
  const executablePath = process.env.CHROMIUM ??
    execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({
    executablePath,
    args: ["--enable-unsafe-swiftshader", "--disable-quic",
      "--autoplay-policy=document-user-activation-required",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
}

/** One person's visit to a site: the page, and all that its game has printed. */
class Visit {
  /** `before(page)` runs before the page loads. The other options are those of a Playwright context. */
  static async start(t, browser, site, { before, address = "", ...options } = {}) {
    const context = await browser.newContext({ viewport: { width: 640, height: 360 }, ...options });
    context.setDefaultTimeout(PATIENCE);
    const visit = new Visit(await context.newPage());
    t.after(() => context.close());
    visit.server = await serve(t, site);
    await before?.(visit.page);
    await visit.page.goto(visit.server.url + address);
    return visit;
  }

  constructor(page) {
    this.page = page;
    this.lines = [];
    this.crashes = [];
    page.on("console", (message) => this.lines.push(message.text()));
    page.on("pageerror", (error) => this.crashes.push(error.stack ?? String(error)));
  }

  async until(what, condition) {
    for (const end = Date.now() + PATIENCE; Date.now() < end && !this.crashes.length; ) {
      const result = await condition();
      if (result) return result;
      await new Promise((wake) => setTimeout(wake, 30));
    }
    throw new Error([`gave up waiting for ${what}`, ...this.crashes, ...this.lines].join("\n"));
  }

  /** Waits for a printed line that holds `text`, and forgets all up to it. */
  printed(text) {
    return this.until(text, () => {
      const at = this.lines.findIndex((line) => line.includes(text));
      return at >= 0 && this.lines.splice(0, at + 1).pop();
    });
  }

  playing() {
    return this.until("the game to start", () => this.page.locator("#cover").isHidden());
  }

  /** What the screen shows at a point of the page, as "red,green,blue". */
  async pixel(x, y) {
    const png = await this.page.screenshot({ clip: { x, y, width: 1, height: 1 }, scale: "css" });
    return this.page.evaluate(async (bytes) => {
      const pen = new OffscreenCanvas(1, 1).getContext("2d");
      pen.drawImage(await createImageBitmap(new Blob([Uint8Array.from(bytes)])), 0, 0);
      return pen.getImageData(0, 0, 1, 1).data.slice(0, 3).join();
    }, [...png]);
  }

  shows(x, y, colour) {
    return this.until(`${colour} at ${x}, ${y}`, async () => await this.pixel(x, y) === colour);
  }
}

module.exports = { STANCE, Visit, folder, launch, pack, writeGame };
