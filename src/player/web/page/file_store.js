// Keeps files over a reload of the page, in IndexedDB. Each is written by itself and at once, so
// that closing the page loses nothing, and two tabs do not remove each other's saves.
"use strict";

class FileStore {
  /**
   * Never fails. `onRefusal` is called if the browser will not keep files, now or later.
   * @param {string} name
   * @param {() => void} onRefusal
   * @returns {Promise<FileStore>}
   */
  static async open(name, onRefusal) {
    const store = new FileStore(onRefusal);
    try {
      const opening = indexedDB.open(name, 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore("files");
      const database = await FileStore.resultOf(opening);
      const files = database.transaction("files").objectStore("files");
      const [paths, contents] =
        await Promise.all([files.getAllKeys(), files.getAll()].map(FileStore.resultOf));
      store.found = new Map(paths.map((path, i) => [path, contents[i]]));
      store.database = database;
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

  /** @param {() => void} onRefusal */
  constructor(onRefusal) {
    this.onRefusal = onRefusal;
    this.database = null;
    this.found = new Map(); // what it held when it was opened
  }

  /**
   * @param {string} path
   * @param {Uint8Array} bytes
   */
  put(path, bytes) { return this.change((files) => files.put(bytes, path)); }
  /** @param {string} path */
  remove(path) { return this.change((files) => files.delete(path)); }
  clear() { return this.change((files) => files.clear()); }

  /** @param {(files: IDBObjectStore) => void} action */
  async change(action) {
    if (!this.database) return;
    try {
      const transaction = this.database.transaction("files", "readwrite");
      action(transaction.objectStore("files"));
      transaction.commit(); // without waiting for a next turn, which a closing page never gets
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = reject;
      });
    } catch {
      this.onRefusal();
    }
  }
}
