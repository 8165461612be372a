/** On a page that asks for a course: choose the draft that the editor sent here. */

import { closest } from "../dom.js";
import { Draft } from "./drafts.js";

const input = /** @type {HTMLInputElement} */ (document.querySelector("[data-source=file] input"));
const id = new URLSearchParams(location.hash.slice(1)).get("draft");
const game = input.dataset.game ?? "";

// Once another course is chosen, a reload must not put the draft back.
input.form?.addEventListener("change", (event) => {
  const chosen = event.target === input || closest(event, "[name=source]:not([value=file])");
  if (id && chosen) history.replaceState(null, "", location.pathname + location.search);
});

/** @param {Draft} draft */
function choose(draft) {
  draft.fill(input);
  const source = /** @type {HTMLInputElement} */ (document.querySelector("[name=source][value=file]"));
  source.checked = true;
  source.dispatchEvent(new Event("input", { bubbles: true }));
}

if (id) {
  const here = Draft.find(game, id);
  if (here) choose(here);
  const listed = (await Draft.list(game)).find((each) => each.id === id);
  if (listed && listed.changed !== here?.kept.changed) choose(await Draft.load(game, listed));
}
