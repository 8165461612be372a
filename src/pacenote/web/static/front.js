/** Keeps "My tables" fresh, and says in the tab's title at how many it is my turn. */

import { byId } from "./dom.js";
import { patch } from "./patch.js";
import { ask, explain } from "./server.js";
import { showTurn } from "./turn_alerts.js";
import { trN } from "./words.js";

/** One request for the whole list is lighter than a socket for each table. */
const LOOK_MS = 8000;
const HIDDEN_LOOK_MS = 30_000;

const list = byId("my-tables");
let lookedAt = Date.now();

function count() {
  const turns = list.querySelectorAll(".my-turn").length;
  const words = turns ? trN("Your turn at {n} table", "Your turn at {n} tables", turns) : "";
  Object.assign(byId("turns"), { textContent: words, hidden: !turns });
  showTurn(words, "/");
}

async function look() {
  lookedAt = Date.now();
  try {
    patch(list, await (await ask("/my-tables")).text());
    byId("stale").textContent = "";
  } catch (error) {
    byId("stale").textContent = explain(error);
  }
  count();
}

count();
setInterval(() => (!document.hidden || Date.now() - lookedAt >= HIDDEN_LOOK_MS) && look(), LOOK_MS);
document.addEventListener("visibilitychange", () => document.hidden || look());
addEventListener("pageshow", (event) => event.persisted && look());
