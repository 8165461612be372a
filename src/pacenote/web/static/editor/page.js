/** The editor's controls: what carries `data-pick`, `data-edit`, `data-set` or `data-draw`. */

import { byId, closest } from "../dom.js";
import { editor } from "./editor.js";
import "./filing.js";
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
  await editor.pick(path);
  const ids = [`set-${path}`, `pick-${path}`];
  const control = ids.map((id) => document.getElementById(id)).find(Boolean);
  turnTo(control || !line ? "panel" : "source");
  control?.closest("details")?.setAttribute("open", "");
  if (control) control.focus();
  else if (line) goToLine(Number(line));
}

root.addEventListener("click", (event) => {
  const control = closest(event, "[data-pick], [data-edit], [data-draw], [data-why], [data-line]");
  if (!control) return;
  const { pick, edit, draw, why, line } = control.dataset;
  const points = closest(event, "#board") ? [editor.board.pointAt(event)] : [];
  if (why) editor.warn(why);
  else if (draw) takePen(control);
  else if (edit) editor.edit({ ...JSON.parse(edit), points });
  else if ("mend" in control.dataset) mend(control);
  else if (pick !== undefined) {
    if (points.length && byId("source").hidden) turnTo("panel");
    editor.pick(pick);
  } else {
    turnTo("source");
    goToLine(Number(line));
  }
});

byId("panel").addEventListener("input", (event) => {
  const input = closest(event, "[data-set]");
  if (input) input.dataset.typing = "yes";
});

root.addEventListener("change", (event) => {
  const input = /** @type {HTMLInputElement} */ (event.target);
  if (input.name === "leaf") turnTo(input.value);
  if (input.dataset.set === undefined) return;
  const value = input.type === "checkbox" ? input.checked : input.value;
  const typed = input.value;
  // Earlier answers must not put the old value back, but this one may correct it.
  editor.inTurn(() => input.value === typed && delete input.dataset.typing);
  editor.edit({ do: input.dataset.do ?? "set", keys: input.dataset.set, value });
});

byId("panel").addEventListener("focusout", (event) => {
  const input = closest(event, "[data-typing]");
  if (input) editor.inTurn(() => input === document.activeElement || delete input.dataset.typing);
});

/** What is typed in a field counts before an undo, a save or a reload. */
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
  clearTimeout(pause);
  pause = setTimeout(() => editor.inTurn(() => editor.refresh()), PAUSE_MS);
});

byId("undo").onclick = () => editor.step("past");
byId("redo").onclick = () => editor.step("future");

addEventListener("keydown", (event) => {
  if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
  const key = event.key.toLowerCase();
  if ((event.ctrlKey || event.metaKey) && !event.altKey) {
    const id = { z: event.shiftKey ? "redo" : "undo", y: "redo", s: "save" }[key];
    if (!id) return;
    event.preventDefault();
    commit();
    byId(id).click();
  } else if (!closest(event, "input:not([type=radio], [type=checkbox]), select, textarea") && !byId("panel").inert) {
    const buttons = [...byId("panel").querySelectorAll("[aria-keyshortcuts]")];
    const button = buttons.findLast((each) => each.ariaKeyShortcuts?.toLowerCase() === key);
    if (!(button instanceof HTMLElement)) return;
    event.preventDefault();
    button.click();
  }
});
