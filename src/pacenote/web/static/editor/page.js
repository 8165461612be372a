/** The editor's controls: what carries `data-pick`, `data-edit`, `data-set` or `data-draw`. */

import { byId, closest } from "../dom.js";
import { actionOf, buttonFor } from "./actions.js";
import { editor } from "./editor.js";
import "./open_and_save.js";
import { takePen } from "./pointing.js";
import { area, goToLine, showSource } from "./source.js";

const PAUSE_MS = 300;
const NEW_STEP_MS = 1500;
const { root } = editor;

/** @param {string} leaf */
function turnTo(leaf) {
  for (const radio of root.querySelectorAll("input[name=leaf]")) {
    const input = /** @type {HTMLInputElement} */ (radio);
    input.checked = input.value === leaf;
    byId(input.value).hidden = !input.checked;
  }
}

/** Go to a fault's control, or to its line if it has none. @param {HTMLElement} button */
async function mend(button) {
  const path = button.dataset.pick ?? "";
  const line = button.parentElement?.querySelector("[data-line]")?.getAttribute("data-line");
  await editor.act({ pick: path });
  const ids = [`set-${path}`, `pick-${path}`];
  const control = ids.map((id) => document.getElementById(id)).find(Boolean);
  turnTo(control || !line ? "panel" : "source");
  control?.closest("details")?.setAttribute("open", "");
  if (control) control.focus();
  else if (line) goToLine(Number(line));
}

/** The id of the button that was last clicked, unless a second click on it would be a slip. */
let repeatable = "";

root.addEventListener("click", (event) => {
  const control = closest(event, "[data-pick], [data-edit], [data-draw], [data-why], [data-line]");
  // The second half of a double click may land on whatever the first has put in that place.
  const slip = event.detail > 1 && (!repeatable || control?.id !== repeatable);
  const onBoard = closest(event, "#board");
  repeatable = control && !slip && !onBoard && !("removes" in control.dataset) ? control.id : "";
  if (!control || slip) return;
  const { pick, draw, line } = control.dataset;
  if (draw) takePen(control);
  else if ("mend" in control.dataset) mend(control);
  else if (line && pick === undefined) {
    turnTo("source");
    goToLine(Number(line));
  } else {
    const action = actionOf(control);
    if (onBoard && action.edit) {
      action.edit.points = [editor.board.pointAt(event)];
      if (!action.edit.keys) action.frame = editor.frame;
    } else if (onBoard && byId("source").hidden) turnTo("panel");
    editor.act(action);
  }
});

/** @param {Event} event */
const fieldOf = (event) => /** @type {HTMLInputElement | null} */ (closest(event, "[data-set]"));

byId("panel").addEventListener("input", (event) => {
  const input = fieldOf(event);
  if (input) editor.type(input);
});

root.addEventListener("change", (event) => {
  const leaf = closest(event, "[name=leaf]")?.getAttribute("value");
  if (leaf) turnTo(leaf);
  const input = fieldOf(event);
  if (!input) return;
  editor.type(input);
  editor.commit();
});

byId("panel").addEventListener("focusout", () => editor.commit());

/** What is typed in a field counts before an undo or a save. */
function commit() {
  const input = document.activeElement;
  if (!(input instanceof HTMLElement) || !input.dataset.typing) return;
  input.blur();
  input.focus();
}

let [pause, lastTyped, typedText] = [0, 0, ""];
area.addEventListener("input", () => {
  const { draft } = editor;
  draft.write(area.value, draft.text === typedText && Date.now() - lastTyped < NEW_STEP_MS);
  [lastTyped, typedText] = [Date.now(), area.value];
  showSource(area.value, []);
  if (!editor.stalled) editor.warn("");
  clearTimeout(pause);
  pause = setTimeout(() => editor.inTurn(() => editor.refresh()), PAUSE_MS);
});

byId("undo").onclick = () => editor.act({ step: "past" });
byId("redo").onclick = () => editor.act({ step: "future" });

const FIELDS = "input:not([type=radio], [type=checkbox]), select, textarea";
/** Whether shortcuts are being typed in a row, as words. A space between them presses nothing. */
let spelling = false;

addEventListener("pointerdown", () => (spelling = false), true);
addEventListener("keyup", (event) => spelling && event.key === " " && event.preventDefault(), true);
addEventListener("keydown", (event) => {
  // A key that is held down would remove one entry after another.
  if (event.repeat && (event.key === "Enter" ? closest(event, "[data-removes]") : event.key === "Delete" && !closest(event, FIELDS))) {
    event.preventDefault();
  }
  if (event.key === " ") {
    if (spelling) event.preventDefault();
  } else if (!["Shift", "CapsLock"].includes(event.key)) {
    spelling = event.key.length === 1 && !event.ctrlKey && !event.metaKey && !closest(event, `${FIELDS}, dialog`);
  }
}, true);

addEventListener("keydown", (event) => {
  if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
  const key = event.key.toLowerCase();
  if ((event.ctrlKey || event.metaKey) && !event.altKey) {
    const id = { z: event.shiftKey ? "redo" : "undo", y: "redo", s: "save" }[key];
    if (!id) return;
    event.preventDefault();
    commit();
    byId(id).click();
  } else if (!closest(event, FIELDS) && /^(\S|delete)$/.test(key)) {
    const button = buttonFor(key);
    if (button) event.preventDefault();
    if (button?.dataset.draw) takePen(button);
    // An answer that is on its way may bring the button.
    else if (button || (editor.waiting && !/\d/.test(key))) editor.act({ key });
  }
});
