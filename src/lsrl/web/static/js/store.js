// Keeps each tab's work in IndexedDB, which has room for large tables.

const FORMAT = 1;
const TABS_KEPT = 12;
const PRIVATE_TO_TAB = ["classFile", "quizFile"];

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
  const copy = earlier?.format === FORMAT ? { ...earlier } : {};
  if (!own) for (const name of PRIVATE_TO_TAB) delete copy[name];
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
