/**
 * What a designer has asked for, as plain data. It may have to wait for earlier answers, for the
 * server to come back or for a reload, so what it means is settled only when its turn comes.
 */

import { byId } from "../dom.js";

/** @typedef {{do: string, keys?: string, value?: unknown, points?: import("../camera.js").Point[]}} Edit */
/** @typedef {[list: string, order: (number | null)[]]} Shift Where each entry of a list went. */

/**
 * @typedef {object} Action
 * @property {Edit} [edit]
 * @property {string} [pick] A path, such as `corners.2`, or nothing.
 * @property {"past" | "future"} [step] An undo or a redo.
 * @property {string} [key] A shortcut, for whichever button has it by then.
 * @property {string} [why] Why it is refused.
 * @property {string} [button] The id of the panel's button that was pressed.
 * @property {string} [entry] The path that the button was for.
 * @property {boolean} [removes]
 * @property {string} [frame] The lie of the board that it was aimed by.
 * @property {boolean} [gone] What it was aimed at is no longer there.
 */

/** @param {HTMLElement} control @returns {Action} */
export function actionOf(control) {
  const { pick, why, entry, edit: asked } = control.dataset;
  const button = byId("panel").contains(control) ? control.id : "";
  // Those with a key step on from what is picked, and the others name what to pick.
  if (pick !== undefined) return { pick, button: control.ariaKeyShortcuts ? button : "" };
  const edit = asked && JSON.parse(asked);
  return { edit, why, button, entry: entry ?? edit?.keys, removes: "removes" in control.dataset };
}

/** @param {string} key In lower case. */
export function buttonFor(key) {
  const buttons = /** @type {NodeListOf<HTMLElement>} */ (byId("panel").querySelectorAll("[aria-keyshortcuts]"));
  return byId("panel").inert ? undefined : [...buttons].findLast((each) => each.ariaKeyShortcuts?.toLowerCase() === key);
}

/** What it asks of the panel as that now is. @param {Action} action @returns {Action} */
export function settled(action) {
  const button = action.key ? buttonFor(action.key) : document.getElementById(action.button ?? "");
  const fresh = button && actionOf(button);
  return fresh && (!action.entry || fresh.entry === action.entry) ? fresh : action;
}

/** Keep it on the entry that it was aimed at. @param {Action} action @param {Shift} shift */
export function follow(action, [list, order]) {
  /** @param {string} path */
  function moved(path) {
    if (!path.startsWith(`${list}.`)) return path;
    const [index, ...rest] = path.slice(list.length + 1).split(".");
    const now = order[Number(index)];
    if (now === null) action.gone = true;
    return [list, now ?? index, ...rest].join(".");
  }
  const { edit, pick, entry } = action;
  if (pick) action.pick = moved(pick);
  if (entry) action.entry = moved(entry);
  if (!edit?.keys || entry === "") return;
  const position = (/** @type {string} */ path) => Number(path.split(".").at(-1));
  const keys = moved(edit.keys);
  if (edit.do === "move") edit.value = Number(edit.value) + position(keys) - position(edit.keys);
  edit.keys = keys;
}
