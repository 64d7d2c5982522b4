// Keeps each tab's work in IndexedDB, which has room for large tables.
import { bytesOf } from "./dom.js";

const FORMAT = 1;
const TABS_KEPT = 12;

const finished = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

let database;
let record = {};
let pending = false;

/** A reload gets this tab's work back. A new tab starts from a copy of the latest work. */
export async function openStore() {
  try {
    const opening = indexedDB.open(`lsrl ${new URL(".", location).pathname}`, 1);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore("tabs", { keyPath: "tab" }).createIndex("time", "time");
    };
    database = await finished(opening);
    record = await thisTabsRecord();
    sessionStorage.setItem("lsrl-tab", record.tab);
  } catch {
    database = null;
    warnUnsaved();
  }
}

async function thisTabsRecord() {
  const tabs = database.transaction("tabs", "readwrite").objectStore("tabs");
  const byAge = await finished(tabs.index("time").getAllKeys());
  const own = await finished(tabs.get(sessionStorage.getItem("lsrl-tab") ?? ""));
  const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
  if (own?.format === FORMAT && reloaded) return own;
  const earlier = own ?? (await finished(tabs.get(byAge.at(-1) ?? "")));
  for (const tab of byAge.slice(0, -TABS_KEPT)) tabs.delete(tab);
  const copy = earlier?.format === FORMAT ? earlier : {};
  return { ...copy, format: FORMAT, tab: `${Date.now()}-${Math.random()}` };
}

export const recall = (name) => record[name];

export function keep(name, value) {
  record[name] = value;
  if (pending || !database) return;
  pending = true;
  queueMicrotask(() => {
    pending = false;
    const transaction = database.transaction("tabs", "readwrite");
    transaction.onabort = warnUnsaved;
    transaction.objectStore("tabs").put({ ...record, time: Date.now() });
    transaction.commit();
  });
}

const files = new Map();

/** Files that name students, or hold a key. They outlast a reload, but not the tab. */
export const tabFiles = {
  get(use) {
    const saved = !files.has(use) && database && sessionStorage.getItem(`lsrl-${use}`);
    if (saved) {
      const { name, base64 } = JSON.parse(saved);
      files.set(use, new File([bytesOf(base64)], name));
    }
    return files.get(use);
  },
  async set(use, file) {
    // A copy, because a file on disk can change or go before the next request.
    const bytes = new Uint8Array(await file.arrayBuffer());
    files.set(use, new File([bytes], file.name));
    try {
      sessionStorage.removeItem(`lsrl-${use}`);
      const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
      sessionStorage.setItem(`lsrl-${use}`, JSON.stringify({ name: file.name, base64 }));
    } catch {
      warnUnsaved();
    }
  },
};

/** Small things shared by all tabs, such as practice progress and the choice of colors. */
export const device = {
  get(name) {
    try {
      return JSON.parse(localStorage.getItem(`lsrl-${name}`));
    } catch {
      return null;
    }
  },
  set(name, value) {
    try {
      localStorage.setItem(`lsrl-${name}`, JSON.stringify(value));
    } catch {
      warnUnsaved();
    }
  },
};

function warnUnsaved() {
  document.querySelector("#unsaved").hidden = false;
}
