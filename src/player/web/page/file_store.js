// Keeps files over a reload of the page, in IndexedDB. Each is written by itself and at once, so
// that two tabs do not remove each other's saves.
"use strict";

/**
 * The changes that IndexedDB has not confirmed. A browser may drop those of a page that closes, but
 * it takes a write to localStorage at once. That has little room, so a large file is not noted.
 */
class Journal {
  static LARGEST = 1 << 20;

  /** @param {string} name */
  constructor(name) { this.prefix = `${name}\n`; }

  /**
   * Never fails: a browser may refuse localStorage, or have no room in it.
   * @template T
   * @param {(storage: Storage) => T} action
   */
  static attempt(action) {
    try { return action(localStorage); } catch { return undefined; }
  }

  /**
   * @param {string} path
   * @param {Uint8Array | null} bytes null for a file that is removed
   * @returns {() => void} what to call once the change is confirmed
   */
  note(path, bytes) {
    const key = this.prefix + path;
    Journal.attempt((storage) => storage.removeItem(key));
    if (bytes && bytes.length > Journal.LARGEST) return () => {};
    let text = bytes ? "+" : "-";
    for (const byte of bytes ?? []) text += String.fromCharCode(byte);
    Journal.attempt((storage) => storage.setItem(key, text));
    return () =>
      Journal.attempt((storage) => storage.getItem(key) === text && storage.removeItem(key));
  }

  /** @returns {[string, Uint8Array | null][]} */
  changes() {
    return (Journal.attempt(Object.entries) ?? [])
      .filter(([key]) => key.startsWith(this.prefix))
      .map(([key, text]) => [
        key.slice(this.prefix.length),
        text === "-" ? null : Uint8Array.from(text.slice(1), (byte) => byte.charCodeAt(0)),
      ]);
  }

  clear() {
    for (const [path] of this.changes()) localStorage.removeItem(this.prefix + path);
  }
}

class FileStore {
  /**
   * Never fails. `onRefusal` is called if the browser will not keep files, now or later.
   * @param {string} name
   * @param {() => void} onRefusal
   * @returns {Promise<FileStore>}
   */
  static async open(name, onRefusal) {
    const store = new FileStore(name, onRefusal);
    try {
      const opening = indexedDB.open(name, 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore("files");
      const database = await FileStore.resultOf(opening);
      const files = database.transaction("files").objectStore("files");
      const [paths, contents] =
        await Promise.all([files.getAllKeys(), files.getAll()].map(FileStore.resultOf));
      store.found = new Map(paths.map((path, i) => [path, contents[i]]));
      store.database = database;
      store.finishChanges();
    } catch {
      onRefusal();
    }
    return store;
  }

  /** @param {IDBRequest} request */
  static resultOf(request) {
    return new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = request.onblocked = () => reject(request.error);
    });
  }

  /**
   * @param {string} name
   * @param {() => void} onRefusal
   */
  constructor(name, onRefusal) {
    this.journal = new Journal(name);
    this.onRefusal = onRefusal;
    this.database = null;
    this.found = new Map(); // what it held when it was opened
  }

  finishChanges() {
    for (const [path, bytes] of this.journal.changes()) {
      if (bytes) this.found.set(path, bytes);
      else this.found.delete(path);
      this.put(path, bytes);
    }
  }

  /**
   * @param {string} path
   * @param {Uint8Array | null} bytes null removes the file
   */
  async put(path, bytes) {
    if (!this.database) return;
    const markDone = this.journal.note(path, bytes);
    const action = (files) => bytes ? files.put(bytes, path) : files.delete(path);
    if (await this.change(action)) markDone();
  }

  /** @param {string} path */
  remove(path) { return this.put(path, null); }

  async clear() {
    this.journal.clear();
    if (this.database) await this.change((files) => files.clear());
  }

  /**
   * Whether the browser took the change.
   * @param {(files: IDBObjectStore) => void} action
   */
  async change(action) {
    try {
      const transaction = this.database.transaction("files", "readwrite");
      action(transaction.objectStore("files"));
      transaction.commit(); // without waiting for a next turn, which a closing page never gets
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = reject;
      });
      return true;
    } catch {
      this.onRefusal();
      return false;
    }
  }
}
