// Making links, and opening what the address asks for.
import { loadFirstExample, loadFrom } from "./data.js";
import { copy, find, onClick } from "./dom.js";
import { newestOnly } from "./engine.js";
import { beginSet, practiceSet } from "./practice.js";
import { showOutcome } from "./problems.js";
import { goTo } from "./views.js";
import { aboutWork, hasWork, onWorkChange } from "./work.js";

const askNewest = newestOnly();
const bareAddress = () => location.origin + location.pathname;

async function showLink() {
  const { view } = document.body.dataset;
  const request =
    view === "practice"
      ? [{ action: "practice_link", ...practiceSet(), fields: { count: find("#set-size").value } }]
      : aboutWork("link", { view });
  find("#link").value = "";
  const reply = await askNewest(...request);
  if (!reply) return;
  showOutcome("link", reply.problems);
  find("#link").value = reply.fragment ? `${bareAddress()}#${reply.fragment}` : "";
}

/** Opens the link or example in the address, if there is one. */
async function openAddress() {
  const fragment = location.hash.slice(1);
  const example = new URLSearchParams(location.search).get("example");
  if (!fragment && example === null) return;
  const reply = await (fragment
    ? loadFrom({ action: "open_link" }, fragment, "address")
    : loadFrom({ action: "example", fields: { name: example } }, "", "address"));
  if (reply?.problems?.page) return;
  // From here on the work is the user's own, and a reload must not open the link over it.
  history.replaceState(history.state, "", bareAddress());
  if (!reply || reply.problems) return;
  if (reply.practice) beginSet(reply.practice);
  goTo(reply.view ?? "analyze");
}

export async function startLinks() {
  onClick("#share", () => {
    find("#share-dialog").showModal();
    showLink();
  });
  onClick("#copy-link", () => find("#link").value && copy(find("#link").value));
  find("#link").addEventListener("focus", ({ target }) => target.select());
  find("#set-size").addEventListener("input", showLink);
  addEventListener("hashchange", openAddress);
  await openAddress();
  if (!hasWork()) await loadFirstExample();
  onWorkChange(() => showOutcome("address"));
}
