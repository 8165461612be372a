/** Dragging things about the board, and drawing on it. */

import { byId, closest } from "../dom.js";
import { editor } from "./editor.js";

/** @typedef {import("../camera.js").Point} Point */

const SLOP_PIXELS = 6;
const CLOSING_PIXELS = 14;
const PEN_KEY = "pacenote.pen";
const { board } = editor;

/** @type {{edit: import("./actions.js").Edit, wanted: number, shape: string, points: Point[]} | null} */
let pen = null;

/** @param {PointerEvent} down @param {HTMLElement} handle */
function drag(down, handle) {
  const edit = JSON.parse(handle.dataset.drag ?? "");
  const action = (editor.held = { edit, frame: editor.frame });
  const from = board.pointAt(down);
  const placed = handle.getAttribute("transform") ?? "";
  const over = new AbortController();
  let [to, moved, asking] = [from, false, false];

  async function preview() {
    if (asking) return;
    asking = true;
    for (let sent = from; sent !== to && !over.signal.aborted; ) {
      sent = to;
      await editor.preview({ ...edit, points: [from, to] });
    }
    asking = false;
  }

  /** @param {PointerEvent} event */
  function move(event) {
    if (event.pointerId !== down.pointerId) return;
    if (!moved && Math.hypot(event.x - down.x, event.y - down.y) <= SLOP_PIXELS) return;
    if (!moved) board.frame.setPointerCapture(down.pointerId);
    moved = true;
    editor.root.classList.add("held");
    to = board.pointAt(event);
    handle.setAttribute("transform", `translate(${to[0] - from[0]} ${to[1] - from[1]}) ${placed}`);
    if ("live" in handle.dataset) preview();
  }

  /** @param {boolean} dropped */
  function end(dropped) {
    over.abort();
    editor.held = null;
    editor.root.classList.remove("held");
    if (!moved) return;
    board.dragged = Infinity; // So that the camera swallows the click.
    if (dropped) editor.act({ ...action, edit: { ...edit, points: [from, to] } });
    else editor.inTurn(() => editor.refresh());
  }

  const { signal } = over;
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", () => end(true), { signal });
  addEventListener("pointercancel", () => end(false), { signal });
  addEventListener("keydown", (event) => event.key === "Escape" && end(false), { signal });
}

byId("handles").addEventListener("pointerdown", (event) => {
  const handle = closest(event, "[data-drag]");
  if (!handle || pen || event.button || !event.isPrimary) return;
  event.stopPropagation();
  board.dragged = 0;
  drag(event, handle);
});

/** A pen's `data-shape` is a `box` or an `oval` between two points, or a `line`. @param {Point[]} points */
function sketch(points) {
  const [from, to] = points;
  if (!from || !to || !pen?.shape) return `<polygon points="${points.join(" ")}"/>`;
  if (pen.shape === "line") return `<polyline points="${points.join(" ")}"/>`;
  const corner = `x="${Math.min(from[0], to[0])}" y="${Math.min(from[1], to[1])}"`;
  const [width, height] = [Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1])];
  const round = pen.shape === "oval" ? `rx="${width / 2}" ry="${height / 2}"` : "";
  return `<rect ${corner} width="${width}" height="${height}" ${round}/>`;
}

function hasEnough() {
  return pen !== null && pen.points.length >= (pen.wanted || (pen.shape === "line" ? 2 : 3));
}

/** @param {Point} [pointer] */
function showPen(pointer) {
  const points = pen?.points ?? [];
  const line = [...points, ...(pointer && pen ? [pointer] : [])];
  const dots = points.map(([x, y]) => `<circle cx="${x}" cy="${y}" r="${6 / board.scale}"/>`);
  byId("pen").innerHTML = sketch(line) + dots.join("");
  byId("drawing").hidden = !pen;
  byId("pen-done").hidden = !pen || pen.wanted > 0 || !hasEnough();
  editor.root.classList.toggle("penned", pen !== null);
  if (!pointer) sessionStorage.setItem(PEN_KEY, JSON.stringify({ draft: editor.opened?.id, pen, hint: byId("pen-hint").textContent }));
}

// A drawing that is under way belongs to its draft, and outlasts a reload.
let drawingOn = "";
document.addEventListener("editor:shown", () => {
  if (drawingOn === editor.draft.id) return;
  drawingOn = editor.draft.id;
  const kept = JSON.parse(sessionStorage.getItem(PEN_KEY) ?? "{}");
  pen = kept.draft === drawingOn ? kept.pen : null;
  byId("pen-hint").textContent = kept.hint ?? "";
  showPen();
});

/** @param {boolean} keep */
function lift(keep) {
  if (keep && !hasEnough()) return;
  if (pen && keep) editor.act({ edit: { ...pen.edit, points: pen.points }, frame: editor.frame });
  pen = null;
  showPen();
}

/** @param {Point} point */
function mark(point) {
  if (!pen) return;
  const near = (/** @type {Point | undefined} */ other) =>
    other && Math.hypot(point[0] - other[0], point[1] - other[1]) * board.scale < CLOSING_PIXELS;
  if (near(pen.points[0]) || near(pen.points.at(-1))) return lift(true);
  pen.points.push(point);
  if (pen.points.length === pen.wanted) lift(true);
  else showPen();
}

/** @param {HTMLElement} button */
export function takePen({ dataset }) {
  const edit = JSON.parse(dataset.draw ?? "");
  pen = { edit, wanted: Number(dataset.points), shape: dataset.shape ?? "", points: [] };
  byId("pen-hint").textContent = dataset.hint ?? "";
  showPen();
  board.frame.focus({ preventScroll: true });
}

board.frame.addEventListener("click", (event) => {
  if (!pen || board.dragged > SLOP_PIXELS) return;
  event.stopPropagation();
  mark(board.pointAt(event));
});
board.frame.addEventListener("pointermove", (event) => pen && showPen(board.pointAt(event)));
byId("pen-done").onclick = () => lift(true);
byId("pen-cancel").onclick = () => lift(false);

board.frame.addEventListener("keydown", (event) => {
  if (!pen || !["Escape", "Enter", "Backspace", "Delete"].includes(event.key)) return;
  event.preventDefault();
  if (event.key === "Escape" || event.key === "Enter") return lift(event.key === "Enter");
  pen.points.pop();
  showPen();
});
