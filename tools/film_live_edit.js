// film_live_edit.js FILE.gif
// Films the README's animation: Ember Road in the playground, where one typed rule lets the hero
// jump in mid-air. The page's clock moves a picture at a time, so a slow machine films the same.
"use strict";
const { execFileSync } = require("node:child_process");
const { Visit, folder, launch, pack } = require("../tests/shipping/browser.js");

const PICTURE_MILLISECONDS = 80;
const EDITED_STATE = `state "falling" {`;
const NEW_RULE = ` on("input.jump", "jumping") `;
// The game is at the size of its art, which keeps the file small.
const STYLE = `#editor { width: 400px; min-width: 0; } #log, #editor header { display: none; }
  #problem, .error-text { display: none; } .error-line { background: none; }
  .CodeMirror { font-size: 12px; } .CodeMirror-cursors { visibility: visible !important; }
  .CodeMirror-gutters, .CodeMirror-linenumber { display: none; }`;

/**
 * @param {import("playwright-core").Page} page
 * @param {string} pictures
 */
async function film(page, pictures) {
  let count = 0;
  async function roll(length) {
    for (let i = 0; i < length; i++) {
      await page.clock.runFor(PICTURE_MILLISECONDS);
      await page.screenshot({ path: `${pictures}/${1000 + count++}.png`, caret: "initial" });
    }
  }
  async function hop(length, rest) {
    await page.keyboard.down("z");
    await roll(length);
    await page.keyboard.up("z");
    await roll(rest);
  }

  await page.addStyleTag({ content: STYLE });
  await page.clock.pauseAt(await page.evaluate(() => Date.now()) + 60000);
  await page.keyboard.press("Enter");
  await page.clock.runFor(4000);
  await page.evaluate((state) => {
    const code = document.querySelector(".CodeMirror").CodeMirror;
    const place = code.posFromIndex(code.getValue().indexOf(state) + state.length);
    code.setOption("lineNumbers", false);
    code.setCursor(place);
    const corner = code.charCoords({ line: place.line - 6, ch: 5 }, "local");
    code.scrollTo(corner.left, corner.top);
  }, EDITED_STATE);

  await hop(5, 8);
  await page.evaluate(() => document.querySelector(".CodeMirror").CodeMirror.focus());
  for (const letter of NEW_RULE) {
    await page.keyboard.type(letter);
    await roll(1);
  }
  await roll(8);
  await page.keyboard.press("Escape");
  await hop(5, 1);
  await hop(5, 18);
}

/** @param {string} gif */
async function main(gif) {
  const cleanups = [], scope = { after: (cleanup) => cleanups.unshift(cleanup) };
  const browser = await launch();
  try {
    const visit = await Visit.start(scope, browser, pack(scope, "scripts", "--tools"), {
      viewport: { width: 881, height: 270 }, address: "?seed=1",
      before: (page) => page.clock.install(),
    });
    await visit.playing();
    const pictures = folder(scope);
    await film(visit.page, pictures);
    execFileSync("convert", ["-delay", `${PICTURE_MILLISECONDS / 10}`, `${pictures}/*.png`,
      "+dither", "+remap", "-layers", "OptimizeTransparency", gif]);
  } finally {
    for (const cleanup of cleanups) await cleanup();
    await browser.close();
  }
}

main(process.argv[2]);
