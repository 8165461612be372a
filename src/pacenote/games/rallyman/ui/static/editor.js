/** What Rallyman's editor adds: a steady camera, numbers by key, its forms, other drafts' boards and the finished board. */

import { byId, closest, element } from "/static/dom.js";
import { editor } from "/static/editor/editor.js";
import { ask } from "/static/server.js";
import { lenders, textOf } from "./boards.js";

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

const NEW_NUMBER_MS = 2000;
/** Digits in a row make one number. @type {{digits: string, at: number}} */
let called = { digits: "", at: 0 };

addEventListener("pointerdown", () => (called.digits = ""), true);
// Ahead of the board, which has its own use for a 0.
addEventListener("keydown", (event) => {
  if (event.key === "Shift" || event.repeat) return;
  const before = event.timeStamp - called.at < NEW_NUMBER_MS ? called.digits : "";
  const typing = closest(event, "input:not([type=radio], [type=checkbox]), select, textarea, dialog");
  const held = event.ctrlKey || event.metaKey || event.altKey;
  const calling = /^[1-9]\d{0,3}$/.test(before + event.key) && !typing && !held && !byId("panel").inert;
  called = { digits: calling ? before + event.key : "", at: event.timeStamp };
  if (!calling) return;
  event.stopPropagation();
  editor.act({ edit: { do: "call", value: Number(called.digits) } });
}, true);

byId("panel").addEventListener("submit", async (event) => {
  const form = closest(event, "form[data-keys]");
  if (!(form instanceof HTMLFormElement)) return;
  event.preventDefault();
  const { keys = "" } = form.dataset;
  const value = Object.fromEntries(new FormData(form, event.submitter));
  await editor.act({ edit: { do: event.submitter?.dataset.do ?? "", keys, value }, frame: keys ? editor.frame : "" });
  if (keys || byId("notice").textContent) return;
  // Make way for the new route or stage, and for the keys that lay a road.
  form.reset();
  form.closest("details")?.removeAttribute("open");
  byId("panel").focus({ preventScroll: true });
});

const bringing = () => /** @type {HTMLDialogElement} */ (byId("bringing"));

/** @param {string | Promise<string>} source */
async function bring(source) {
  const theirs = /** @type {HTMLInputElement} */ (byId("theirs")).checked;
  bringing().close();
  try {
    editor.act({ edit: { do: "bring", value: { text: await source, theirs } } });
  } catch (problem) {
    editor.complain(problem);
  }
}

byId("panel").addEventListener("click", async (event) => {
  if (!closest(event, "#bring-in")) return;
  byId("lenders").replaceChildren();
  /** @type {HTMLInputElement} */ (byId("theirs")).checked = false;
  bringing().showModal();
  const others = (await lenders()).filter(({ id }) => id !== editor.opened?.id);
  const buttons = others.map(({ name, letters, text }) =>
    element("button", { onclick: () => bring(text) }, element("strong", {}, name), element("span", { className: "small" }, letters)));
  byId("lenders").replaceChildren(...(buttons.length ? buttons : ["None of your other drafts has a zone with a letter."]));
});

byId("panel").addEventListener("change", (event) => {
  const input = /** @type {HTMLInputElement | null} */ (closest(event, "#lent-file"));
  if (input?.files?.[0]) bring(textOf(input.files[0]).finally(() => (input.value = "")));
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
