/**
 * Drawing out a plan. This reports what the person did, and the server answers with the plan.
 *
 * On the board, a `data-grip` is dragged (by the point in its `data-at`), and a `data-spot` is
 * tapped. In a `data-figures` form, fields are typed in, or stepped by a `data-step` button, which
 * the key in its `data-arrow` also presses.
 */

import { byId, closest } from "./dom.js";

/**
 * @typedef {import("./camera.js").Point} Point
 * @typedef {{grip?: string, at?: Point, figures?: Record<string, number>}} Gesture
 *
 * @typedef {object} Sketch
 * @property {string[]} plan
 * @property {Record<string, string>} parts
 * @property {Record<string, string>} figures
 */

const TREMOR_PIXELS = 3;

/** @returns {HTMLFormElement | null} */
const figuresForm = () => document.querySelector("form[data-figures]");

/** @param {Sketch} sketch */
export function showSketch({ parts, figures }) {
  for (const [id, html] of Object.entries(parts)) byId(id).innerHTML = html;
  for (const [name, value] of Object.entries(figures)) {
    const field = figuresForm()?.elements.namedItem(name);
    if (field && "value" in field) field.value = value;
  }
}

/**
 * @param {import("./camera.js").Camera} camera
 * @param {(gesture: Gesture, settled: boolean) => void} report Settled once the hand has let go.
 */
export function watchGestures(camera, report) {
  watchBoard(camera, report);
  const reportFigures = () => {
    const filled = [...new FormData(figuresForm() ?? undefined)].filter(([, value]) => value !== "");
    report({ figures: Object.fromEntries(filled.map(([name, value]) => [name, Number(value)])) }, true);
  };
  /** @param {HTMLElement} button */
  const press = (button) => {
    step(byId(button.dataset.step ?? ""), Number(button.dataset.by));
    reportFigures();
  };
  document.addEventListener("input", (event) => closest(event, "[data-figures]") && reportFigures());
  document.addEventListener("submit", (event) => closest(event, "[data-figures]") && event.preventDefault());
  document.addEventListener("click", (event) => {
    const button = closest(event, "[data-step]");
    if (button) press(button);
  });
  document.addEventListener("keydown", (event) => {
    const taken = closest(event, "#board, #log, #standings, #chat, input, select, dialog");
    if (taken || event.ctrlKey || event.metaKey || event.altKey || !event.key.startsWith("Arrow")) return;
    const button = document.querySelector(`[data-arrow="${event.shiftKey ? "Shift+" : ""}${event.key}"]`);
    if (!(button instanceof HTMLElement)) return;
    event.preventDefault();
    press(button);
  });
}

/** To the next multiple of `by`, within the field's limits. @type {(field: HTMLInputElement, by: number) => void} */
function step(field, by) {
  const [least, most] = [Number(field.min), Number(field.max)];
  const next = (Math.floor(Number(field.value) / by) + 1) * by;
  field.value = String("wraps" in field.dataset ? (next + most) % most : Math.min(Math.max(next, least), most));
}

/** @type {typeof watchGestures} */
function watchBoard(camera, report) {
  const board = camera.frame;
  /** @type {{pointer: number, grip: string, from: Point, offset: Point, at?: Point} | null} */
  let held = null;
  /** The focus goes back to the panel, where arrows steer and Enter commits. @param {Gesture} gesture */
  const letGo = (gesture) => {
    const first = byId("panel").querySelector("[data-first]");
    if (first instanceof HTMLElement) first.focus({ preventScroll: true });
    report(gesture, true);
  };
  /** @param {PointerEvent} event */
  const take = (event) => {
    const handle = event.button ? null : closest(event, "[data-grip]");
    // The camera must not pan under a handle, nor under a second finger.
    if (handle || held) event.stopPropagation();
    if (!handle || held) return;
    event.preventDefault();
    const [x, y] = camera.pointAt(event);
    const [atX = x, atY = y] = handle.dataset.at?.split(" ").map(Number) ?? [];
    const grip = handle.dataset.grip ?? "";
    held = { pointer: event.pointerId, grip, from: [event.clientX, event.clientY], offset: [atX - x, atY - y] };
    // The handle itself is redrawn at every answer.
    board.setPointerCapture(event.pointerId);
    board.classList.add("dragging");
    camera.holdStill();
  };
  board.addEventListener("pointerdown", take, true);
  board.addEventListener("pointermove", (event) => {
    if (event.pointerId !== held?.pointer) return;
    // A finger that only rests on a handle leaves the plan as it is.
    if (!held.at && Math.hypot(event.clientX - held.from[0], event.clientY - held.from[1]) < TREMOR_PIXELS) return;
    const [x, y] = camera.pointAt(event);
    held.at = [x + held.offset[0], y + held.offset[1]];
    report({ grip: held.grip, at: held.at }, false);
  });
  board.addEventListener("lostpointercapture", (event) => {
    if (event.target !== board || event.pointerId !== held?.pointer) return;
    if (held.at) letGo({ grip: held.grip, at: held.at });
    held = null;
  });
  board.addEventListener("click", (event) => {
    const grip = closest(event, "[data-spot]")?.dataset.spot;
    if (grip) letGo({ grip, at: camera.pointAt(event) });
  });
}
