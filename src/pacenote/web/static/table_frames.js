/**
 * Keeps the live table up with the race, with the plan that is being drawn up on it.
 * A bulletin only says that there is something new: what this person may see is then asked for.
 */

import { speak } from "./beats.js";
import { byId } from "./dom.js";
import { holdSeats, onBulletin, onlyTalk } from "./live.js";
import { Plans } from "./plans.js";
import { Refusal, UNREACHABLE, ask, explain, patiently } from "./server.js";
import { play } from "./sound.js";
import { Stage } from "./stage.js";
import { tr } from "./words.js";

/** Bulletins do not tell of the co-driver's progress, nor of a request that failed. */
const LOOK_AGAIN_MS = 1500;

export const stage = new Stage();
export const plans = new Plans(stage.url);
export const watch = /** @type {HTMLInputElement} */ (byId("watch"));
export const botsOnly = "botsOnly" in stage.root.dataset;
export const state = {
  plan: /** @type {string[]} */ ([]),
  hurried: false,
  /** Whether a line is being driven. With real dice, that outlasts each roll. */
  running: false,
  /** This person's own move is under way, and further presses would be a slip. */
  moving: false,
  /** The referee has asked for the race to stop, so nothing further is shown until it has. */
  stopping: false,
};

/** @type {number | null} The seat that was last asked here, whose plan it is. */
let planner = null;
/** @type {Promise<unknown>} Actions run one after another, so that fast typing is not lost. */
let queue = Promise.resolve();
let queued = 0;
/** The latest revision that a bulletin has told of. */
let heard = -1;
let onNews = () => {};
let lookQueued = false;
let nextLook = 0;

/** Keep the plan as the answer to what is on the screen. @param {string[]} drawnUp @param {{covered?: boolean, then?: string[]}} [more] */
export function keepPlan(drawnUp, more) {
  if (stage.frame) plans.keep(stage.frame, drawnUp, more);
  state.plan = more?.then ?? drawnUp;
}

/** Wait out a dropped connection. Later clicks wait behind it, so none is lost. @template T @param {() => Promise<T>} request */
export async function inTheEnd(request) {
  stage.notice("");
  const answer = await patiently(request, ({ message }) => {
    const words = tr("{message} Your choices are kept, and will show as soon as it answers.", { message });
    if (byId("notice").textContent !== words) stage.notice(words);
  });
  stage.notice("");
  return answer;
}

/** With the plan that belongs to its question, and never with another seat's. @param {boolean} animated */
async function fetchFrame(animated) {
  for (let question = state.plan.length ? stage.frame?.question : ""; ; ) {
    const frame = await fetchWithPlan(animated);
    if (frame.question === question) return frame;
    question = frame.question;
    plans.movedOn(frame);
    const [sent, kept] = [state.plan, plans.find(frame)];
    if (frame.seat !== null && planner !== null && frame.seat !== planner) state.plan = [];
    if (kept && !kept.covered) state.plan = kept.plan;
    planner = frame.seat ?? planner;
    if (state.plan.join("|") === sent.join("|")) return frame;
  }
}

/** @param {boolean} animated @returns {Promise<import("./stage.js").Frame>} */
async function fetchWithPlan(animated) {
  const query = new URLSearchParams(state.plan.map((move) => ["plan", move]));
  query.set("board", stage.boardKey);
  if (stage.frame && animated) {
    query.set("shown", String(stage.frame.step));
    query.set("version", String(stage.frame.version));
  }
  return (await ask(`${stage.url}/frame?${query}`)).json();
}

/** @param {number} revision @returns {Promise<void>} */
function newsAfter(revision) {
  return new Promise((resolve) => {
    onNews = () => void (heard > revision && resolve());
    onNews();
    setTimeout(resolve, LOOK_AGAIN_MS);
  });
}

/** Another of this person's tabs may get there first. @param {import("./stage.js").Frame} frame */
async function makeForegone({ version, seat, foregone }) {
  try {
    await ask(`${stage.url}/move`, { version, seat, move: foregone });
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 409)) throw error;
  }
}

/** Show everything up to the next thing that a person must do. @param {boolean} [unasked] */
export async function catchUp(unasked) {
  if (state.stopping) return;
  let frame = await fetchFrame(!(unasked && state.hurried));
  for (;;) {
    if (frame.turn !== stage.frame?.turn) {
      state.running = false;
      if (frame.seat === null) state.plan = [];
    }
    if (unasked && frame.question !== stage.frame?.question) {
      stage.root.ariaBusy = "true";
      byId("hurry").hidden = state.hurried || !frame.beats.length;
    }
    // A move that is made at the foot of a long panel plays out at its top.
    if (state.moving && stage.frame?.seat != null && frame.seat === null) toTheTop();
    for (const id of ["panel", "actions"]) byId(id).dataset.scope = frame.question;
    await stage.show(frame, () => state.hurried || state.stopping, unasked);
    holdSeats(frame.mine);
    if (botsOnly) sessionStorage.setItem(stage.url, String(frame.step));
    if (frame.foregone) {
      await makeForegone(frame);
      frame = await fetchFrame(!state.hurried);
      continue;
    }
    if (frame.seat !== null || !(frame.behind || frame.waiting)) break;
    state.plan = [];
    state.hurried ||= !watch.checked;
    byId("hurry").hidden = state.hurried;
    if (!frame.behind && !state.stopping) await newsAfter(frame.revision);
    if (state.stopping) return;
    frame = await fetchFrame(!state.hurried);
  }
  // While real dice are awaited nobody has a plan, but it is wanted again afterwards.
  if (frame.seat !== null) state.plan = frame.scene.plan;
  if (byId("tips").querySelector("progress")) lookSoon();
}

/** @param {() => Promise<void> | void} action */
export function enqueue(action) {
  queued++;
  stage.root.dataset.working = "";
  queue = queue.then(async () => {
    const focused = document.activeElement;
    const wasInside = ["whose", "panel", "actions", "ask", "tips"].some((id) => byId(id).contains(focused));
    const turn = stage.frame?.turn;
    try {
      await action();
    } catch (error) {
      await recover(error);
    } finally {
      state.moving = state.hurried = false;
      byId("hurry").hidden = true;
      stage.root.ariaBusy = "false";
      if (!--queued) delete stage.root.dataset.working;
    }
    const movedOn = document.querySelector("#tips:focus-within, #chat:focus-within");
    if (wasInside && !focused?.isConnected && !movedOn) refocus(turn === stage.frame?.turn ? focused?.id : "");
  });
  queue = queue.catch(reportError);
}

/** @param {unknown} error */
async function recover(error) {
  state.running = false;
  stage.notice(explain(error));
  if (error instanceof Refusal && error.status === 409) {
    state.plan = [];
    await catchUp().catch((again) => stage.notice(explain(again)));
  }
  if (error instanceof Refusal && !error.status) lookSoon();
}

/** The panel has been redrawn under the keyboard's focus. @param {string | undefined} id */
export function refocus(id) {
  const same = id ? document.getElementById(id) : null;
  const first = /** @type {HTMLElement | null} */ (stage.root.querySelector("[data-first]"));
  (same ?? first ?? byId("panel")).focus({ preventScroll: true });
}

/** On a phone the page scrolls, and a new decision starts at the top of its panel. */
export function toTheTop() {
  for (const scroller of [window, byId("panel").parentElement]) scroller?.scrollTo(0, 0);
}

export function announce() {
  const summary = byId("panel").querySelector("[data-announce]")?.textContent;
  if (summary) speak(summary);
}

/** Somebody else has changed the table. @param {boolean} [surely] Even if no bulletin says so. */
function lookAgain(surely) {
  if (lookQueued && !surely) return;
  lookQueued = true;
  enqueue(async () => {
    lookQueued = false;
    const before = stage.frame;
    if (before && before.revision >= heard && !surely) return;
    state.hurried ||= !watch.checked;
    try {
      await catchUp(true);
    } catch (error) {
      // The connection has its own notice.
      if (!(error instanceof Refusal) || (error.status && error.status < 429)) throw error;
      return lookSoon();
    }
    const now = stage.frame;
    if (!now || !before || now.question === before.question) return;
    stage.notice(now.step < before.step ? tr("A move has been taken back.") : "");
    if (now.seat === null) return;
    if (!document.querySelector("#chat:focus-within")) toTheTop();
    if (now.mine.length) {
      speak(tr("Your turn."));
      play("turn");
    }
    announce();
  });
}

function lookSoon() {
  clearTimeout(nextLook);
  nextLook = setTimeout(() => byId("connection").textContent || lookAgain(true), LOOK_AGAIN_MS);
}

onBulletin((bulletin) => {
  if (onlyTalk(bulletin, stage.frame?.version)) return;
  heard = bulletin.revision;
  onNews();
  lookAgain();
});

document.addEventListener("reconnected", () => {
  if (byId("notice").textContent?.startsWith(UNREACHABLE)) stage.notice("");
  lookAgain(true);
});
