/** On a page that asks for a course: choose the draft that the editor sent here. */

import { Draft } from "./drafts.js";

const input = /** @type {HTMLInputElement} */ (document.querySelector("[data-source=file] input"));
const id = new URLSearchParams(location.hash.slice(1)).get("draft");
const draft = id && Draft.find(input.dataset.game ?? "", id);
if (draft) {
  draft.fill(input);
  /** @type {HTMLElement} */ (document.querySelector("[name=source][value=file]")).click();
}
