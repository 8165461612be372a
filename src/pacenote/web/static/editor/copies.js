/** The server's copies of this browser's drafts, for when the browser has cleared its own. */

import { Refusal, ask, explain, patiently } from "../server.js";

/** @typedef {{id: string, name: string, changed: number}} Listed */
/** @typedef {{text: string, name: string, changed: number}} Copy */

const PAUSE_MS = 250;
/** Browsers let no more than 64 KB outlive its page. */
const PARTING_LETTERS = 15_000;

/** @param {string} game @param {string} [id] */
const place = (game, id) => `/games/${game}/editor/drafts${id ? `/${id}` : ""}`;

/** @type {Map<string, Copy>} What the server has not yet acknowledged, by its address. */
const due = new Map();
/** @type {Promise<void> | null} */
let sending = null;
let pause = 0;

/** @param {string} trouble */
function report(trouble) {
  const notice = document.getElementById("keeping");
  if (notice) notice.textContent = trouble && `Drafts are not being kept on the server. ${trouble}`;
}

/** @param {string} game @returns {Promise<Listed[]>} */
export async function listCopies(game) {
  try {
    return await (await ask(place(game))).json();
  } catch (problem) {
    if (problem instanceof Refusal && problem.status) report(problem.message);
    return [];
  }
}

/** @param {string} game @param {string} id @returns {Promise<Copy>} */
export const fetchCopy = async (game, id) => (await ask(place(game, id))).json();

/** @param {string} game @param {string} id */
export async function deleteCopy(game, id) {
  due.delete(place(game, id));
  await ask(`${place(game, id)}/delete`, {});
}

/** @param {string} game @param {string} id @param {Copy} copy */
export function sendCopy(game, id, { text, name, changed }) {
  if (changed < (due.get(place(game, id))?.changed ?? 0)) return;
  due.set(place(game, id), { text, name, changed });
  clearTimeout(pause);
  pause = setTimeout(sendDue, PAUSE_MS);
}

export function sendDue() {
  return (sending ??= sendEach().finally(() => (sending = null)));
}

async function sendEach() {
  let trouble = "";
  while (due.size) {
    for (const [url, copy] of due) {
      await patiently(async () => due.has(url) && ask(url, copy), ({ status, message }) => status && report(message))
        .catch((problem) => (trouble = explain(problem)));
      if (due.get(url) === copy) due.delete(url);
      report(trouble);
    }
  }
}

addEventListener("pagehide", () => {
  for (const [url, copy] of due) {
    if (copy.text.length <= PARTING_LETTERS) ask(url, copy, { keepalive: true }).catch(explain);
  }
});
