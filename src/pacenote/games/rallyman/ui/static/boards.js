/** One's own boards are the lettered zones of any draft, which the browser and the server keep. */

import { fetchCopy } from "/static/editor/copies.js";
import { Draft } from "/static/editor/drafts.js";
import { ask } from "/static/server.js";

export const GAME = "rallyman";

/** @typedef {{id: string, name: string, text: string, letters: string, routes: number}} Lender */

/** A glance is enough to list it. The server reads the one that is chosen. @param {string} id @param {{name: string, text: string}} draft */
export function lender(id, { name, text }) {
  const letters = [...text.matchAll(/\bletter\s*=\s*["']([a-z]{1,2})["']/gi)].map((found) => found[1]);
  const routes = text.match(/\bends\s*=/gi)?.length ?? 0;
  return { id, name: name || "Unnamed", text, letters: letters.join(", ").toUpperCase(), routes };
}

/** The drafts that have boards, the fullest first. @returns {Promise<Lender[]>} */
export async function lenders() {
  const found = [];
  for (const { id, changed } of await Draft.list(GAME)) {
    const here = Draft.find(GAME, id)?.kept;
    const draft = here && here.changed >= changed ? here : await fetchCopy(GAME, id).catch(() => here);
    if (draft) found.push(lender(id, draft));
  }
  return found.filter(({ letters }) => letters).sort((one, other) => other.routes - one.routes);
}

/** The server reads it, whatever its encoding. @param {File} file @returns {Promise<string>} */
export async function textOf(file) {
  const form = new FormData();
  form.set("source", "file");
  form.set("file", file);
  return (await (await ask(`/games/${GAME}/editor/start`, form)).json()).text;
}
