// The editor of a pack made with --tools. It writes into the game's folder, and the player takes
// in the edit as it does on a desktop. It uses what page.js defines.
"use strict";

const EDITOR_HTML = `
  <header>
    <select id="games" aria-label="Game" hidden></select>
    <select id="files" aria-label="File"></select>
    <button id="new">New file</button>
    <button id="download" title="The game's folder, with your edits">Download</button>
    <button id="reset" title="Undo all of your edits">Reset</button>
  </header>
  <div id="code"></div>
  <button id="problem" hidden></button>
  <pre id="log">Edits take effect as you type. In the game, F1 lists the keys and F2 inspects.\n</pre>`;

class Editor {
  static PAUSE_MILLISECONDS = 400; // after the last key, so that half a word is not loaded
  static LOG_LINES = 200;

  /**
   * Puts the edits of earlier visits into `files`.
   * @param {Files} files
   * @returns {Promise<Editor>}
   */
  static async open(files) {
    for (const href of ["editor/codemirror.css", "editor/editor.css"])
      document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
    const [store] = await Promise.all([
      FileStore.open(`stance-edits:${location.pathname}:${settings.identity}`, warnOfStorage),
      loadScript("editor/codemirror.js"),
      loadScript("editor/zip_writer.js"),
    ]);
    for (const [name, bytes] of store.found) files.set(name, bytes);
    return new Editor(files, store);
  }

  /**
   * @param {Files} files
   * @param {FileStore} store
   */
  constructor(files, store) {
    this.files = files;
    this.store = store;
    this.documents = new Map();
    this.unsaved = new Set();
    this.problem = "";
    document.body.prepend(
      Object.assign(document.createElement("aside"), { id: "editor", innerHTML: EDITOR_HTML }));
    this.code = CodeMirror(element("code"), {
      theme: "stance", lineNumbers: true, matchBrackets: true, indentUnit: 2,
      extraKeys: {
        "Ctrl-S": () => this.save(), "Cmd-S": () => this.save(),
        "Ctrl-/": "toggleComment", "Cmd-/": "toggleComment", Tab: "indentMore",
        "Shift-Tab": "indentLess", Esc: () => canvas.focus(),
      },
    });
    new ResizeObserver(() => this.code.refresh()).observe(element("code"));
    this.listFiles();
    this.listGames();
    this.show(files.has("hero.lua") ? "hero.lua" : element("files").value);
    element("files").onchange = (event) => this.show(event.target.value);
    element("new").onclick = () => this.addFile();
    element("download").onclick = () => this.download();
    element("reset").onclick = () => this.reset();
  }

  /** @param {Player} player */
  connect(player) {
    this.player = player;
    addEventListener("pagehide", () => this.save());
    setInterval(() => this.showProblem(player.ccall("web_problem", "string")), 100);
  }

  // ---- Files

  listFiles() {
    const isText = (name) => /\.(lua|json|tmj|tsj|csv|tsv|txt|md)$/i.test(name);
    const names = [...this.files.keys()].filter(isText).sort();
    element("files").replaceChildren(...names.map((name) => new Option(name, name)));
    element("files").value = names.includes("main.lua") ? "main.lua" : names[0];
  }

  /** A playground lists its pages in data-games. */
  listGames() {
    const games = element("games"), names = settings.games?.split(" ") ?? [];
    games.replaceChildren(...names.map((name) => new Option(name, name)));
    games.value = settings.game.split(".")[0];
    games.hidden = names.length === 0;
    games.onchange = () => location.assign(`${games.value}.html`);
  }

  /** @param {string} name */
  documentOf(name) {
    if (!this.documents.has(name)) {
      const text = new TextDecoder().decode(this.files.get(name));
      const created = CodeMirror.Doc(text, name.endsWith(".lua") ? "lua" : null);
      created.on("change", () => {
        this.unsaved.add(name);
        clearTimeout(this.timer);
        this.timer = setTimeout(() => this.save(), Editor.PAUSE_MILLISECONDS);
      });
      this.documents.set(name, created);
    }
    return this.documents.get(name);
  }

  /** @param {string} name */
  show(name) {
    element("files").value = name;
    if (this.code.getDoc() !== this.documentOf(name)) this.code.swapDoc(this.documentOf(name));
  }

  save() {
    for (const name of this.unsaved) {
      const bytes = new TextEncoder().encode(this.documentOf(name).getValue());
      this.files.set(name, bytes);
      this.store.put(name, bytes);
      if (this.player) writeFile(this.player, `${GAME_FOLDER}/${name}`, bytes);
    }
    this.unsaved.clear();
  }

  addFile() {
    const name = prompt("The new file's name, such as bat.lua");
    if (!name) return;
    if (!/^([\w-]+\/)*[\w-]+\.(lua|json|csv|txt)$/.test(name))
      return this.log(`"${name}" is no name for a file. Try one like bat.lua or data/bats.csv.`);
    if (!this.files.has(name)) {
      this.files.set(name, new Uint8Array());
      this.unsaved.add(name);
      this.save();
      this.listFiles();
    }
    this.show(name);
    this.code.focus();
  }

  download() {
    this.save();
    linkTo(zip(this.files), `${settings.identity}.zip`).click();
  }

  async reset() {
    if (!confirm("Undo all of your edits to this game?")) return;
    this.unsaved.clear();
    await this.store.clear();
    location.reload();
  }

  // ---- What the player says

  /** @param {string} line */
  log(line) {
    const log = element("log");
    log.append(`${line}\n`);
    while (log.childNodes.length > Editor.LOG_LINES) log.firstChild.remove();
    log.scrollTop = log.scrollHeight;
  }

  /**
   * `problem` is as web_problem gives it.
   * @param {string} problem
   */
  showProblem(problem) {
    if (problem === this.problem) return;
    this.problem = problem;
    this.unmark?.();
    this.unmark = null;
    const [file, number, ...lines] = problem.split("\n"), line = Number(number) - 1;
    const button = element("problem");
    Object.assign(button, { hidden: !problem, textContent: lines[0] ?? "", onclick: null });
    if (!this.files.has(file) || line < 0) return;

    const faulty = this.documentOf(file);
    const marked = faulty.addLineClass(Math.min(line, faulty.lastLine()), "background", "error-line");
    const text = Object.assign(document.createElement("div"),
      { className: "error-text", textContent: lines[0] });
    const widget = faulty.addLineWidget(marked, text);
    this.unmark = () => {
      widget.clear();
      faulty.removeLineClass(marked, "background", "error-line");
    };
    button.onclick = () => {
      this.show(file);
      this.code.setCursor(line, 0);
      this.code.scrollIntoView(null, 100);
      this.code.focus();
    };
  }
}
