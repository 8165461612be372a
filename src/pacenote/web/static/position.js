/**
 * The analysis board and puzzles. The address is the position, so Back, a reload and a link all work.
 *
 * A link to this page is followed without leaving it, and `data-at` sets up a position by its code.
 * A `data-option` picks which move is drawn. A game's controls are those of table.js.
 */

import { Camera } from "./camera.js";
import { byId, closest, randomHex, sleep } from "./dom.js";
import { patch } from "./patch.js";
import { ask, explain } from "./server.js";
import { showSketch, watchGestures } from "./sketch.js";
import { relabel } from "./stage.js";

/**
 * @typedef {object} Frame
 * @property {string} query
 * @property {import("./camera.js").Art} board
 * @property {string} overlay
 * @property {string} standings
 * @property {Record<string, string>} labels
 * @property {import("./camera.js").Point[]} focus
 * @property {string[]} plan
 * @property {string} head
 * @property {string} panel
 * @property {string} foot
 */

const UNDER_WAY = 202;

const root = byId("table");
const { kind, base } = root.dataset;
const camera = new Camera();
const page = randomHex(8);
/** @type {Frame | null} */
let frame = null;
/** Counts requests, so that only the latest is shown. */
let asked = 0;

/** @param {string | undefined} text */
const moves = (text) => (text ? text.split("|") : []);

/** @param {string} query @param {Record<string, string[]>} changes */
function changed(query, changes) {
  const fields = new URLSearchParams(query);
  for (const [name, values] of Object.entries(changes)) {
    fields.delete(name);
    for (const value of values) fields.append(name, value);
  }
  return `?${fields}`;
}

/** @param {string[]} plan */
function keepPlan(plan) {
  const query = frame?.query ?? "";
  const kept = new URLSearchParams(plan.map((each) => ["plan", each]));
  history.replaceState(null, "", `${location.pathname}${query}${plan.length ? `&${kept}` : ""}`.replace(/\?$/, ""));
}

/** @param {string} route @param {string} query @param {object} [body] @returns {Promise<Frame | null>} */
async function fetchFrame(route, query, body) {
  const [number, working] = [++asked, byId("working")];
  const headers = { Accept: "application/json", "Content-Type": "application/json", "X-Page": page, "X-Board": frame?.board.key ?? "" };
  root.ariaBusy = "true";
  try {
    for (;;) {
      const answer = await ask(`/position/${route}?${base}&${query.slice(1)}`, body, { headers });
      const found = await answer.json();
      if (number !== asked) return null;
      if (answer.status !== UNDER_WAY) return found;
      working.hidden = false;
      working.querySelector("span")?.replaceChildren(`${found.doing}…`);
      await sleep(100);
    }
  } catch (error) {
    if (number === asked) byId("notice").textContent = explain(error);
    byId("afresh").hidden = frame !== null;
    return null;
  } finally {
    if (number === asked) [root.ariaBusy, working.hidden] = ["false", true];
  }
}

/** @param {Frame} next */
function show(next) {
  const [newBoard, focused] = [next.board.key !== frame?.board.key, document.activeElement];
  if (newBoard) camera.setBoard(next.board);
  // The dials are patched, so that one in use keeps the focus.
  patch(byId("head"), next.head);
  patch(byId("foot"), next.foot);
  for (const id of /** @type {const} */ (["overlay", "standings", "panel"])) byId(id).innerHTML = next[id];
  relabel(next.labels);
  pick("1");
  if (newBoard || String(next.focus) !== String(frame?.focus)) camera.follow(next.focus, { jump: newBoard });
  if (focused && !focused.isConnected) (document.getElementById(focused.id) ?? byId("panel")).focus({ preventScroll: true });
  byId("notice").textContent = "";
  byId("afresh").hidden = true;
  root.dataset.shown = String(asked);
  frame = next;
}

/** @param {string} query @param {boolean} remember Whether Back is to return to the present position. */
async function go(query, remember = true) {
  const next = await fetchFrame(kind ?? "", query);
  if (!next) return;
  if (remember && frame && next.query !== frame.query) history.pushState(null, "");
  show(next);
  keepPlan(next.plan);
}

/** @param {string} text @param {string[]} plan */
function step(text, plan = []) {
  const query = frame?.query ?? "";
  return go(changed(query, { then: [...new URLSearchParams(query).getAll("then"), text], plan }));
}

/** @param {string} code */
const setUp = (code) => go(changed(frame?.query ?? "", { at: [code], then: [] }));

/** @param {string} move @param {string[]} then */
async function giveAnswer(move, then) {
  const judged = await fetchFrame("answer", frame?.query ?? "", { move, then });
  if (!judged) return;
  show(judged);
  byId("panel").focus({ preventScroll: true });
  scrollTo({ top: 0 });
}

/** @param {string} number */
function pick(number) {
  for (const trace of byId("overlay").querySelectorAll(".option")) trace.classList.toggle("shown", trace.matches(`.option-${number}`));
  for (const button of root.querySelectorAll("[data-option]")) button.ariaPressed = String(button.getAttribute("data-option") === number);
}

/** @param {HTMLElement} control */
function press(control) {
  const { why, option, at, plan, move, then } = control.dataset;
  if (why) byId("notice").textContent = why;
  else if (option) pick(option);
  else if (plan !== undefined) go(changed(frame?.query ?? "", { plan: moves(plan) }), false);
  else if (move !== undefined && kind === "puzzle") giveAnswer(move, moves(then));
  else if (move) step(move, moves(then));
  else if (at && !control.dataset.grip) setUp(at);
}

root.addEventListener("click", (event) => {
  const link = closest(event, "a[href^='?']");
  const control = closest(event, "[data-why], [data-option], [data-at], [data-plan], [data-move]");
  if (link && (event.ctrlKey || event.metaKey || event.shiftKey)) return;
  // The second half of a double tap would land on whatever the first put in that place.
  const repeated = event.detail > 1 && (link || closest(event, "[data-move], #falls button"));
  if (link || repeated) event.preventDefault();
  if (repeated) return;
  if (link) go(link.getAttribute("href") ?? "");
  else if (control) press(control);
  else if (closest(event, "#roll-for-me")) rollForMe();
});

function rollForMe() {
  const dice = [...byId("falls").querySelectorAll("fieldset")];
  const faces = (dice.length ? dice : [byId("falls")]).map((die) => {
    const sides = [...die.querySelectorAll("[data-weight]")];
    /** @param {Element} side */
    const weight = (side) => Number(side.getAttribute("data-weight"));
    let left = Math.random() * sides.reduce((sum, side) => sum + weight(side), 0);
    return (sides.find((side) => (left -= weight(side)) < 0) ?? sides[0])?.getAttribute("value");
  });
  step(faces.join(","), frame?.plan);
}

root.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!["dials", "code", "falls"].includes(form.id)) return;
  event.preventDefault();
  const fields = [...new FormData(form, event.submitter)];
  const values = fields.map(([, value]) => value).join(",");
  if (form.id === "falls") step(values, frame?.plan);
  else setUp(form.id === "code" ? values : fields.map((pair) => pair.join("=")).join(","));
});

root.addEventListener("change", (event) => {
  const form = /** @type {HTMLFormElement | null} */ (closest(event, "#dials, #falls"));
  const code = event.target instanceof HTMLSelectElement && event.target.selectedOptions[0]?.dataset.code;
  if (code) return void setUp(code);
  // Dice that start with no face chosen are entered as soon as the last has one.
  if (form?.id === "dials" || (form?.checkValidity() && !form.querySelector("[checked]"))) form.requestSubmit();
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || closest(event, "input, select, dialog")) return;
  const key = event.key.toLowerCase();
  const control = /^([a-z1-9]|backspace)$/.test(key) ? root.querySelector(`[data-key~="${key}"]`) : null;
  if (control instanceof HTMLElement && control.offsetParent && root.ariaBusy !== "true") press(control);
});

/** @type {import("./sketch.js").Gesture | null} Of the gestures made while one is out, only the last is sent. */
let latest = null;
watchGestures(camera, async (gesture) => {
  latest = gesture;
  if (root.hasAttribute("data-working")) return;
  root.toggleAttribute("data-working", true);
  try {
    for (let wish; (wish = latest); ) {
      latest = null;
      const number = asked;
      const sketch = await (await ask(`/position/sketch?${base}&${location.search.slice(1)}`, wish)).json();
      if (number !== asked) return; // The move was made meanwhile.
      showSketch(sketch);
      keepPlan(sketch.plan);
    }
  } catch (error) {
    byId("notice").textContent = explain(error);
  } finally {
    root.removeAttribute("data-working");
  }
});

addEventListener("popstate", () => go(location.search, false));
go(location.search, false);
