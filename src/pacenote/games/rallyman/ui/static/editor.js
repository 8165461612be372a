/** What Rallyman's editor adds: a steady camera, numbers by key, the stretch form and the finished board. */

import { byId, closest } from "/static/dom.js";
import { editor } from "/static/editor/editor.js";
import { ask } from "/static/server.js";

/** @type {{picked: string, key: string, focus: [number, number] | null} | null} */
let last = null;
editor.board.loose = true;

// A change may shift the whole road on its board. The part in hand stays where it is on the screen.
document.addEventListener("editor:shown", (event) => {
  const { picked, focus, board: art } = /** @type {CustomEvent} */ (event).detail;
  const { board } = editor;
  if (focus && last?.focus && last.picked === picked && !board.whole) {
    const [x, y] = last.focus;
    board.place(board.x + focus[0] - x, board.y + focus[1] - y, board.scale);
  }
  // Another road has come on the board, and its name is at the top.
  if (art?.key !== last?.key && !byId("panel").querySelector(".picked")) byId("panel").scrollTop = 0;
  last = { picked, focus, key: art?.key };
});

addEventListener("keydown", (event) => {
  if (!/^[1-9]$/.test(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
  const typing = closest(event, "input:not([type=radio], [type=checkbox]), select, textarea, dialog");
  if (!typing && !byId("panel").inert) editor.edit({ do: "call", value: Number(event.key) });
});

byId("panel").addEventListener("submit", (event) => {
  const form = closest(event, "form[data-keys]");
  if (!(form instanceof HTMLFormElement)) return;
  event.preventDefault();
  const value = Object.fromEntries(new FormData(form, event.submitter));
  editor.edit({ do: event.submitter?.dataset.do ?? "", keys: form.dataset.keys ?? "", value });
});

byId("panel").addEventListener("click", (event) => {
  if (!closest(event, "#finished:not([data-why])")) return;
  editor.inTurn(async () => {
    const { text, picked } = editor.draft.kept;
    const { svg } = await (await ask(`${editor.root.dataset.url}/picture`, { text, picked })).json();
    byId("picture-art").innerHTML = svg;
    /** @type {HTMLDialogElement} */ (byId("picture")).showModal();
  });
});
