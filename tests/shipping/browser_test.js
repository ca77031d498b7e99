// The web pack and the playground, in Chromium.
"use strict";
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { after, test } = require("node:test");
const { Visit, folder, launch, pack, writeGame } = require("./browser.js");

const launching = launch();
after(async () => (await launching).close());
const visit = async (t, site, options) => Visit.start(t, await launching, site, options);

const BUILD = process.env.STANCE_BUILD ?? "build";
const RED = "255,0,0", GREEN = "0,255,0", BLUE = "0,0,255", BLACK = "0,0,0";

/** A red square of 100, which says what it hears. */
const SQUARE = {
  "conf.lua": `return { title = "Square", width = 100, height = 100,
    input = { jump = { "space", "pad:a" }, save = { "s" }, load = { "l" }, dye = { "b" } } }`,
  "main.lua": `local function paint() gfx.clear(1, 0, 0) end
local function jump(self)
  self.jumps, storage.best = self.jumps + 1, (storage.best or 0) + 1
  print("jump " .. self.jumps .. ", best " .. storage.best)
end
local function say(kind)
  return function(_, at) print(("%s %.0f %.0f"):format(kind, at.x, at.y)) end
end
return machine "main" {
  data = { jumps = 0 },
  enter = function() print("start, saved " .. tostring(game.has_save(1))) end,
  draw = paint,
  on("input.jump", jump),
  on("input.save", function() game.save(1) print("saving") end),
  on("input.load", function() game.load(1) print("loading") end),
  on("mouse.pressed", say "mouse"),
  on("touch.pressed", say "touch"),
  state "plain" { on("input.dye", "dyed") },
  state "dyed" { draw = function() gfx.clear(0, 0, 1) end },
}`,
};

const square = (t, ...flags) => pack(t, writeGame(t, SQUARE), ...flags);

async function press(play, key, printed) {
  await play.page.keyboard.press(key);
  await play.printed(printed);
}

test("keys play, and saves and storage outlast a reload of the page", async (t) => {
  const play = await visit(t, square(t));
  await play.printed("start, saved false");
  await press(play, "Space", "jump 1, best 1");
  await press(play, "s", "saving");
  await press(play, "Space", "jump 2, best 2");
  await play.page.reload();
  await play.printed("start, saved true");
  await press(play, "l", "loading");
  await press(play, "Space", "jump 2, best 3");
});

test("what IndexedDB drops as the page closes is there on the next visits", async (t) => {
  const play = await visit(t, square(t));
  await play.printed("start, saved false");
  await play.page.evaluate(() => {
    IDBTransaction.prototype.commit = IDBTransaction.prototype.abort;
  });
  await press(play, "Space", "jump 1, best 1");
  await press(play, "s", "saving");
  await press(play, "Space", "jump 2, best 2");
  await play.page.reload();
  await play.printed("start, saved true");
  await play.page.waitForFunction(() => localStorage.length === 0);
  await play.page.reload();
  await play.printed("start, saved true");
  await press(play, "l", "loading");
  await press(play, "Space", "jump 2, best 3");
});

test("a page has the game's icon, goes full screen, and remembers changed keys", async (t) => {
  const play = await visit(t, pack(t, writeGame(t, {
    "icon.png": fs.readFileSync("docs/images/graph.png"),
    "conf.lua": `return { icon = "icon.png", input = { go = "g" } }`,
    "main.lua": `return machine "main" {
      enter = function() print("go is " .. input.keys("go")[1]) end,
      on("input.go", function() input.bind("go", "h") print("bound") end) }`,
  })));
  await play.printed("go is g");
  assert.match(await play.page.getAttribute("link[rel=icon]", "href"), /^blob:/);
  await press(play, "g", "bound");
  await play.page.reload();
  await play.printed("go is h");
  await play.page.keyboard.press("Alt+Enter");
  await play.page.waitForFunction(() => document.fullscreenElement);
});

test("the game fits its frame, and the mouse and fingers are in its own units", async (t) => {
  const play = await visit(t, square(t), { hasTouch: true, deviceScaleFactor: 2 });
  await play.page.setViewportSize({ width: 400, height: 200 });
  await play.shows(105, 5, RED);
  await play.shows(95, 5, BLACK);
  await play.page.mouse.click(150, 100);
  await play.printed("mouse 25 50");
  await play.page.setViewportSize({ width: 200, height: 400 });
  await play.shows(5, 105, RED);
  await play.shows(5, 95, BLACK);
  await play.page.touchscreen.tap(160, 140);
  await play.printed("touch 80 20");
});

test("a gamepad that is plugged in plays", async (t) => {
  const play = await visit(t, square(t));
  await play.playing();
  await play.page.evaluate(() => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    const gamepad = {
      id: "Pad (STANDARD GAMEPAD)", index: 0, connected: true, mapping: "standard", timestamp: 1,
      axes: [0, 0, 0, 0], buttons,
    };
    navigator.getGamepads = () => [gamepad];
    dispatchEvent(Object.assign(new Event("gamepadconnected"), { gamepad }));
    setInterval(() => {
      const pressed = ++gamepad.timestamp % 2 === 0;
      buttons[0] = { pressed, value: Number(pressed) };
    }, 130);
  });
  await play.printed("jump 1");
});

test("where the browser refuses storage, and has no WebGL, it plays on and says so", async (t) => {
  const before = (page) => page.addInitScript(() => {
    IDBFactory.prototype.open = () => { throw new DOMException("refused", "SecurityError"); };
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind === "2d" ? getContext.call(this, kind, ...rest) : null;
    };
  });
  const play = await visit(t, square(t), { before });
  await play.printed("start");
  await press(play, "s", "saving");
  await press(play, "Space", "jump 1");
  await play.shows(320, 300, RED);
  assert.match(await play.page.textContent("#notes"), /refuses storage/);
});

test("Ember Road shows its progress, is under 3 MB, and sounds from the first press", async (t) => {
  let release;
  const released = new Promise((resolve) => { release = resolve; });
  const before = async (page) => {
    await page.route("**/game.zip*", async (route) => { await released; await route.continue(); });
    await page.addInitScript(() => {
      const { createScriptProcessor } = AudioContext.prototype;
      AudioContext.prototype.createScriptProcessor = function (...words) {
        const output = createScriptProcessor.apply(this, words);
        output.connect(window.listener = this.createAnalyser());
        return output;
      };
    });
  };
  const play = await visit(t, pack(t, "scripts"), { before });
  await play.page.waitForFunction(() => /… [1-9]\d%/.test(element("status").textContent));
  release();
  await play.playing();
  assert.ok(play.server.sent <= 3e6, `${play.server.sent} bytes were downloaded`);
  await play.page.keyboard.press("Enter");
  await play.page.waitForFunction(() => {
    const samples = new Float32Array(256);
    window.listener?.getFloatTimeDomainData(samples);
    return samples.some((sample) => sample !== 0);
  });
});

test("a title is text in the page, and a script error offers its recording", async (t) => {
  const title = `</title><script>alert("Zoë & co")</script> @GAME@`;
  const play = await visit(t, pack(t, writeGame(t, {
    "conf.lua": `return { title = [[${title}]] }`,
    "main.lua": `return machine "main" { after(0.1, function() error("oops") end) }`,
  })));
  const [download] =
    await Promise.all([play.page.waitForEvent("download"), play.page.click("#notes a")]);
  assert.equal(download.suggestedFilename(), "last-error.recording");
  assert.equal(await play.page.title(), title);
  assert.equal(await play.page.textContent("h1"), title);
});

test("a recording from the desktop plays exactly, and saves are the same bytes", async (t) => {
  const made = (name) => fs.readFileSync(path.join(BUILD, "cross", name));
  const play = await visit(t, pack(t, "tests/shipping/waves"), { address: "?frames=1" });
  await play.page.getByText("The game has ended").waitFor();
  const run = (words, recording) => play.page.evaluate(async ([words, recording]) => {
    let printed = "";
    const print = (line) => { printed += `${line}\n`; };
    const files = await downloadAll([settings.player, settings.game]);
    const player = await createPlayer(...files, { print, printErr: print, quit() {} });
    player.FS.writeFile("/tape", Uint8Array.from(recording));
    player.FS.writeFile("/save", "");
    player.callMain(words);
    return { printed, save: [...player.FS.readFile("/save")] };
  }, [words.split(" "), [...recording]]);

  const replay = await run("replay /game /tape --headless", made("waves.recording"));
  assert.equal(replay.printed, made("waves.txt").toString());
  const { save } =
    await run("run /game --headless --seed 7 --frames 120 --input /game/input.txt --save /save", []);
  assert.deepEqual(Buffer.from(save), made("waves.save"));
});

// ---- The playground

/** Types `text` over the first `old` in the file that the editor shows. */
async function retype(play, old, text) {
  await play.page.evaluate((old) => {
    const code = document.querySelector(".CodeMirror").CodeMirror, at = code.getValue().indexOf(old);
    code.focus();
    code.setSelection(code.posFromIndex(at), code.posFromIndex(at + old.length));
  }, old);
  await play.page.keyboard.type(text);
}

const WIDE = { viewport: { width: 1000, height: 400 } };

test("an edit takes while the game runs, and an error shows at its line", async (t) => {
  const play = await visit(t, square(t, "--tools"), WIDE);
  await play.printed("start");
  await press(play, "Space", "jump 1");
  await retype(play, "1, 0, 0", "0, 1, 0");
  await play.shows(700, 100, GREEN);

  await retype(play, "self.jumps + 1", "self.jumps + + 10");
  assert.match(await play.page.textContent(".error-text"), /^main\.lua:3: /);
  const marked = play.page.locator(".CodeMirror-code > div", { has: play.page.locator(".error-line") });
  assert.equal(await marked.locator(".CodeMirror-linenumber").textContent(), "3");
  await retype(play, "+ + 10", "+ 10");
  await play.page.locator("#problem").waitFor({ state: "hidden" });

  // The spaces that were typed went to the editor alone.
  await play.page.keyboard.press("Escape");
  await press(play, "Space", "jump 11, best 2");
  await play.page.reload();
  await play.shows(700, 100, GREEN);

  const [download] =
    await Promise.all([play.page.waitForEvent("download"), play.page.click("#download")]);
  const zip = path.join(folder(t), "edited.zip");
  await download.saveAs(zip);
  assert.match(execFileSync("unzip", ["-p", zip, "main.lua"]).toString(), /gfx.clear\(0, 1, 0\)/);
});

test("the playground has the inspector and rewind, which a plain pack has not", async (t) => {
  const play = await visit(t, square(t, "--tools"), WIDE);
  await play.shows(510, 100, RED);
  await play.page.keyboard.press("b");
  await play.shows(700, 100, BLUE);
  await play.until("the past", async () => {
    await play.page.keyboard.press("Shift+F7");
    return await play.pixel(700, 100) === RED;
  });
  await play.page.keyboard.press("F2");
  await play.until("the inspector", async () => await play.pixel(880, 100) !== RED);

  const shipped = await visit(t, square(t));
  await shipped.printed("start");
  await shipped.page.keyboard.press("F2");
  await press(shipped, "Space", "jump 1");
  assert.equal(await shipped.pixel(490, 100), RED);
  assert.equal(await shipped.page.locator("#editor").count(), 0);
});

test("every game of make playground starts", async (t) => {
  const play = await visit(t, path.join(BUILD, "playground"));
  await play.playing();
  const games = await play.page.locator("#games option").allTextContents();
  assert.ok(["tutorial", "ember_road", "crypt"].every((game) => games.includes(game)), `${games}`);
  for (const game of games.slice(1)) {
    await Promise.all([play.page.waitForURL(`**/${game}.html`), play.page.selectOption("#games", game)]);
    await play.playing();
    await play.page.keyboard.press("Enter");
    assert.equal(await play.page.textContent("#problem"), "", game);
  }
  assert.deepEqual(play.crashes, []);
});
