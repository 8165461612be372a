/** At set-up: choose which of one's own boards the typed stages cross. */

import { byId, element } from "/static/dom.js";
import { Draft } from "/static/editor/drafts.js";
import { ask, explain } from "/static/server.js";
import { tr } from "/static/words.js";
import { GAME, lender, lenders, textOf } from "./boards.js";

const LAST_CHOSEN = "pacenote.rallyman.boards";
const choice = /** @type {HTMLSelectElement} */ (byId("lender"));
const file = /** @type {HTMLInputElement} */ (byId("lent-file"));
const sent = /** @type {HTMLInputElement} */ (byId("boards"));
const link = /** @type {HTMLAnchorElement} */ (byId("edit-boards"));
const starter = link.hash;
/** @type {Map<string, string>} Each draft's text. */
const texts = new Map();
let listed = false;

/** @param {import("./boards.js").Lender} draft */
function offer({ id, name, letters, text }) {
  if (!texts.has(id)) choice.append(element("option", { value: id }, `${name} (${letters})`));
  texts.set(id, text);
}

/** @param {unknown} problem */
const complain = (problem) => byId("known").replaceChildren(element("p", { className: "error" }, explain(problem)));

/** @param {string} text @returns {Promise<{html: string}>} */
async function known(text) {
  const form = new FormData();
  form.set("boards", text);
  return (await ask(`/games/${GAME}/boards`, form)).json();
}

async function use() {
  const text = (sent.value = texts.get(choice.value) ?? "");
  link.hash = text ? `draft=${choice.value}` : starter;
  link.textContent = text ? tr("Change them in the editor") : tr("Enter your own in the editor");
  sent.dispatchEvent(new Event("input", { bubbles: true }));
  await known(text).then(({ html }) => sent.value === text && (byId("known").innerHTML = html), complain);
}

/** @param {string} [id] To be remembered, if this browser will. */
function lastChosen(id) {
  try {
    if (id !== undefined) localStorage.setItem(LAST_CHOSEN, id);
    return localStorage.getItem(LAST_CHOSEN) ?? "";
  } catch {
    return "";
  }
}

async function list() {
  if (listed || !document.querySelector("[name=source][value=builder]:checked")) return;
  listed = true;
  const drafts = await lenders();
  drafts.forEach(offer);
  choice.value = texts.has(lastChosen()) ? lastChosen() : (drafts[0]?.id ?? "");
  await use();
}

choice.onchange = () => (lastChosen(choice.value), use());

// A file becomes a draft, so that it need be chosen only once.
file.onchange = async () => {
  const chosen = file.files?.[0];
  if (!chosen) return;
  try {
    const text = await textOf(chosen);
    await known(text);
    const draft = Draft.begin(GAME, text);
    draft.change({ name: draft.kept.name || chosen.name });
    offer(lender(draft.id, draft.kept));
    lastChosen((choice.value = draft.id));
    await use();
  } catch (problem) {
    complain(problem);
  }
  file.value = "";
};

sent.form?.addEventListener("input", list);
// Back from the editor, the boards may have changed.
addEventListener("pageshow", () => ((listed = false), list()));
