/** The par time, ideal line and danger spots, asked for once the draft has been still a moment. */

import { byId, sleep } from "../dom.js";
import { ask, explain } from "../server.js";
import { newId } from "./drafts.js";

const STILL_MS = 350;
const page = newId();
const root = byId("editor");
let latest = 0;

/** @param {string} doing @param {boolean} stale */
function say(doing, stale) {
  if (byId("solving").textContent !== doing) byId("solving").textContent = doing;
  root.classList.toggle("stale", stale);
}

/** @param {{figures?: string, overlay?: string, notes?: string}} study */
function show({ figures = "", overlay = "", notes = "" }) {
  byId("figures").innerHTML = figures;
  byId("study").innerHTML = overlay;
  byId("notes").innerHTML = notes;
}

/** @param {string} why */
export function dropBestPlay(why) {
  latest++;
  show({});
  byId("notes").textContent = why;
  say(why, false);
}

/** @param {string} text @param {string} picked @param {boolean} changed Whether the board has. */
export async function refreshBestPlay(text, picked, changed) {
  const mine = ++latest;
  if (changed) say("Solving…", true);
  try {
    for (await sleep(STILL_MS); mine === latest; await sleep(100)) {
      const study = await (await ask(`${root.dataset.url}/study`, { text, picked, page })).json();
      if (mine !== latest) return;
      if (study.failure) return dropBestPlay(study.failure);
      if (!study.doing) {
        show(study);
        return say("", false);
      }
      say(`${study.doing}…`, true);
    }
  } catch (problem) {
    if (mine === latest) dropBestPlay(explain(problem));
  }
}
