/**
 * The live table. The server marks what can be done, and this only passes it on:
 * `data-plan` sets the plan, `data-move` makes a move and keeps the plan in `data-then`,
 * `data-run` goes on while the server says that it is safe, and `data-why` explains a refusal.
 * `data-ask` asks the co-driver, and keeps the plan. `data-uncover` opens a secret plan at a shared screen.
 * `data-stop` stops the race for the referee, at the step that the screen has got to.
 * A `data-send` form goes, with the plan, to that path or to the game's own route of that name. See also sketch.js.
 *
 * A bulletin only says that there is something new: what this person may see is then asked for.
 */

import { speak } from "./beats.js";
import { byId, closest, confirmed } from "./dom.js";
import { holdSeats, justGathered, onBulletin, onlyTalk } from "./live.js";
import { Plans } from "./plans.js";
import { Refusal, ask, explain, patiently } from "./server.js";
import { showSketch, watchGestures } from "./sketch.js";
import { Stage } from "./stage.js";
import { sending } from "./unsent.js";

/** Bulletins do not tell of the co-driver's progress, nor of a request that failed. */
const LOOK_AGAIN_MS = 1500;
const WATCH_KEY = "pacenote.watch-bots";

const stage = new Stage();
const watch = /** @type {HTMLInputElement} */ (byId("watch"));
const botsOnly = "botsOnly" in stage.root.dataset;
let hurried = false;
/** Whether a line is being driven. With real dice, that outlasts each roll. */
let running = false;
/** @type {string[]} */
let plan = [];
/** @type {number | null} The seat that was last asked here, whose plan it is. */
let planner = null;
const plans = new Plans(stage.url);
/** @type {Promise<unknown>} Actions run one after another, so that fast typing is not lost. */
let queue = Promise.resolve();
let queued = 0;
/** This person's own move is under way, and further presses would be a slip. */
let moving = false;
/** The referee has asked for the race to stop, so nothing further is shown until it has. */
let stopping = false;
/** The latest revision that a bulletin has told of. */
let heard = -1;
let onNews = () => {};
let lookQueued = false;
let nextLook = 0;
/** @type {{gesture: import("./sketch.js").Gesture, settled: boolean} | null} Not yet sent. */
let latest = null;

/** @param {string | undefined} text */
const moves = (text) => (text ? text.split("|") : []);

/** Keep the plan as the answer to what is on the screen. @param {string[]} drawnUp @param {{covered?: boolean, then?: string[]}} [more] */
function keepPlan(drawnUp, more) {
  if (stage.frame) plans.keep(stage.frame, drawnUp, more);
  plan = more?.then ?? drawnUp;
}

/** Wait out a dropped connection. Later clicks wait behind it, so none is lost. @template T @param {() => Promise<T>} request */
async function inTheEnd(request) {
  stage.notice("");
  const answer = await patiently(request, ({ message }) => {
    const words = `${message} Your choices are kept, and will show as soon as it answers.`;
    if (byId("notice").textContent !== words) stage.notice(words);
  });
  stage.notice("");
  return answer;
}

/** With the plan that belongs to its question, and never with another seat's. @param {boolean} animated */
async function fetchFrame(animated) {
  for (let question = plan.length ? stage.frame?.question : ""; ; ) {
    const frame = await fetchWithPlan(animated);
    if (frame.question === question) return frame;
    question = frame.question;
    plans.movedOn(frame);
    const [sent, kept] = [plan, plans.find(frame)];
    if (frame.seat !== null && planner !== null && frame.seat !== planner) plan = [];
    if (kept && !kept.covered) plan = kept.plan;
    planner = frame.seat ?? planner;
    if (plan.join("|") === sent.join("|")) return frame;
  }
}

/** @param {boolean} animated @returns {Promise<import("./stage.js").Frame>} */
async function fetchWithPlan(animated) {
  const query = new URLSearchParams(plan.map((move) => ["plan", move]));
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

/** Show everything up to the next thing that a person must do. @param {boolean} [unasked] */
async function catchUp(unasked) {
  if (stopping) return;
  let frame = await fetchFrame(!(unasked && hurried));
  for (;;) {
    if (frame.turn !== stage.frame?.turn) {
      running = false;
      if (frame.seat === null) plan = [];
    }
    if (unasked && frame.question !== stage.frame?.question) {
      stage.root.ariaBusy = "true";
      byId("hurry").hidden = hurried || !frame.beats.length;
    }
    // A move that is made at the foot of a long panel plays out at its top.
    if (moving && stage.frame?.seat != null && frame.seat === null) toTheTop();
    for (const id of ["panel", "actions"]) byId(id).dataset.scope = frame.question;
    await stage.show(frame, () => hurried || stopping, unasked);
    holdSeats(frame.mine);
    if (botsOnly) sessionStorage.setItem(stage.url, String(frame.step));
    if (frame.seat !== null || !(frame.behind || frame.waiting)) break;
    plan = [];
    hurried ||= !watch.checked;
    byId("hurry").hidden = hurried;
    if (!frame.behind && !stopping) await newsAfter(frame.revision);
    if (stopping) return;
    frame = await fetchFrame(!hurried);
  }
  // While real dice are awaited nobody has a plan, but it is wanted again afterwards.
  if (frame.seat !== null) plan = frame.scene.plan;
  if (byId("tips").querySelector("progress")) lookSoon();
}

/** @param {string} path @param {object} body @param {() => void} [arrived] */
async function send(path, body, arrived) {
  await ask(path.startsWith("/") ? path : `${stage.url}/${path}`, { version: stage.frame?.version, ...body });
  arrived?.();
  await catchUp();
  while (running && stage.frame?.scene.onward) {
    const { move, then } = stage.frame.scene.onward;
    keepPlan(plan, { then });
    await ask(`${stage.url}/move`, { version: stage.frame.version, seat: stage.frame.seat, move });
    await catchUp();
  }
  if (stage.frame?.seat !== null) running = false;
}

/** @param {() => Promise<void> | void} action */
function enqueue(action) {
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
      moving = hurried = false;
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
  running = false;
  stage.notice(explain(error));
  if (error instanceof Refusal && error.status === 409) {
    plan = [];
    await catchUp().catch((again) => stage.notice(explain(again)));
  }
  if (error instanceof Refusal && !error.status) lookSoon();
}

/** The panel has been redrawn under the keyboard's focus. @param {string | undefined} id */
function refocus(id) {
  const same = id ? document.getElementById(id) : null;
  const first = /** @type {HTMLElement | null} */ (stage.root.querySelector("[data-first]"));
  (same ?? first ?? byId("panel")).focus({ preventScroll: true });
}

/** @param {string} path @param {object} body @param {() => void} [arrived] */
async function change(path, body, arrived) {
  moving = true;
  stage.root.ariaBusy = "true";
  stage.notice("");
  const { turn, seat } = stage.frame ?? {};
  await send(path, body, arrived);
  // By post a seat that has sealed stays open, and the word that its orders are in is at the top.
  if (turn !== stage.frame?.turn || seat !== stage.frame?.seat || document.getElementById("sealed")) toTheTop();
  announce();
}

/** On a phone the page scrolls, and a new decision starts at the top of its panel. */
function toTheTop() {
  for (const scroller of [window, byId("panel").parentElement]) scroller?.scrollTo(0, 0);
}

function announce() {
  const summary = byId("panel").querySelector("[data-announce]")?.textContent;
  if (summary) speak(summary);
}

function stopTheRace() {
  if (stopping) return;
  stopping = true;
  byId("drawer").toggleAttribute("open", true);
  enqueue(async () => {
    const { version, step } = stage.frame ?? {};
    try {
      await ask(`/tables/${byId("connection").dataset.table}/stop`, { version, shown: step });
    } finally {
      stopping = false;
      await catchUp();
    }
    byId("drawer").scrollIntoView({ block: "start" });
  });
}

/** @param {string} what */
async function consult(what) {
  moving = true;
  running = false;
  stage.notice("");
  await send(what, { seat: stage.frame?.seat });
  if (what === "hint") document.getElementById("tip-1")?.focus();
}

/** @param {HTMLElement} control @param {boolean} inSight */
async function press(control, inSight) {
  const data = control.dataset;
  if (data.why) return stage.notice(data.why);
  if (data.confirm && !(await confirmed(data.confirm))) return;
  if (data.ask) return consult(data.ask);
  if (data.plan !== undefined) {
    const { frame } = stage;
    const covered = "uncover" in data;
    const begun = covered && frame ? plans.find(frame)?.plan : undefined;
    keepPlan(begun?.length ? begun : moves(data.plan), { covered });
    await inTheEnd(() => catchUp());
    // The server may have worked it out further, as it does a suggestion.
    if (frame?.question === stage.frame?.question) keepPlan(plan);
    // A hint that has been planned gives way to the plan, on the board and under the keys.
    if (byId("tips").contains(control)) refocus("");
    // A click in the panel is already in sight, and must not have it moved from under the pointer.
    // One that opens something else in its place, as an order sheet, leaves nothing under it.
    const replaced = control.id && !document.getElementById(control.id);
    if (!inSight || replaced) byId("panel").querySelector("[data-reveal]")?.scrollIntoView({ block: "nearest" });
    return announce();
  }
  if ("anyTime" in data) {
    // Others may have moved while the question was up.
    hurried = true;
    await catchUp(true);
  }
  running = "run" in data;
  const [drawnUp, question] = [plan, stage.frame?.question];
  // At a shared screen it is another's orders that are taken back, and this seat will want its own again.
  if (!data.move && stage.frame && plans.find(stage.frame)?.covered) plan = [];
  else keepPlan(drawnUp, { then: moves(data.then) });
  try {
    if (data.move) await change("move", { seat: Number(data.seat ?? stage.frame?.seat), move: data.move });
    else await change("take-back", { roll: data.takeBack === "roll" });
  } catch (error) {
    // Orders that did not get through are still there to be sent again.
    if (question === stage.frame?.question) {
      if (error instanceof Refusal && error.status) keepPlan(drawnUp);
      plan = drawnUp;
    }
    throw error;
  }
}

/** A ruling that is made while others are moving stops them first. @param {Element} control */
function interrupts(control) {
  const underWay = !byId("hurry").hidden || stage.frame?.behind || stage.frame?.waiting;
  const needed = Boolean(underWay) && byId("rulings").contains(control);
  if (needed) stopTheRace();
  return needed;
}

stage.root.addEventListener("click", (event) => {
  // The second half of a double click would land on whatever the first put in that place.
  if (event.detail > 1 && closest(event, "[data-move], [data-take-back], :is([data-roll], [data-send]) button:not([type])")) {
    return event.preventDefault();
  }
  if (closest(event, "[data-stop]")) return stopTheRace();
  const control = closest(event, "[data-plan], [data-move], [data-why], [data-take-back], [data-ask]");
  if (control && interrupts(control)) return enqueue(() => press(control, false));
  if (!control || moving) return;
  const question = stage.frame?.question;
  if ("anyTime" in control.dataset) hurried = true;
  enqueue(() => {
    // An earlier click may have redrawn the panel. After a move, this one is out of date.
    const now = control.isConnected ? control : document.getElementById(control.id);
    if (now && (question === stage.frame?.question || "anyTime" in now.dataset)) return press(now, byId("panel").contains(now));
    return undefined;
  });
});

stage.root.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const { roll, send: route, then } = form.dataset;
  if (roll === undefined && !route) return;
  event.preventDefault();
  const fields = new FormData(form, event.submitter);
  const path = route?.startsWith("/") ? route : route ? `${stage.root.dataset.own}/${route}` : "roll";
  const body = route ? { fields: Object.fromEntries(fields) } : { faces: [...fields.values()] };
  if (stopping) return;
  const interrupting = interrupts(form);
  if (moving && !interrupting) return;
  const sent = sending(form);
  enqueue(() => {
    if (!form.isConnected && !interrupting) return undefined;
    if (then !== undefined) keepPlan(plan, { then: moves(then) });
    return change(path, { ...body, plan }, sent);
  });
});

// One request is out at a time, and of the gestures made meanwhile only the last is sent.
watchGestures(stage.camera, (gesture, settled) => {
  if (moving) return;
  const due = latest !== null;
  const question = stage.frame?.question;
  latest = { gesture, settled };
  if (due) return;
  enqueue(async () => {
    const wish = latest;
    latest = null;
    if (!wish || question !== stage.frame?.question) return;
    const version = stage.frame?.version;
    const sketch = await inTheEnd(async () => (await ask(`${stage.url}/sketch`, { version, plan, ...wish.gesture })).json());
    keepPlan(sketch.plan);
    showSketch(sketch);
    for (const id of ["overlay", "panel"]) stage.filled.delete(id);
    if (wish.settled && !latest) announce();
  });
});

document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
  const busy = event.ctrlKey || event.metaKey || event.altKey || event.repeat;
  // A field of figures has no use for letters, so there they still press buttons.
  const spare = closest(event, "[data-figures] input") && /^[a-z]$/i.test(event.key);
  if (spare && !busy) event.preventDefault();
  const typing = !spare && closest(event, "#chat, select, input:not([type=radio], [type=checkbox])");
  if (busy || typing || document.querySelector("dialog[open]")) return;
  if (event.key === "Escape") hurried = stage.root.ariaBusy === "true";
  const key = event.key.toLowerCase();
  if (moving || !/^([a-z1-9]|backspace)$/.test(key)) return;
  const { turn, seat } = stage.frame ?? {};
  enqueue(() => {
    // A key typed ahead was not meant for the next driver.
    if (turn !== stage.frame?.turn || seat !== stage.frame?.seat) return undefined;
    const control = stage.root.querySelector(`[data-key~="${key}"]`);
    return control instanceof HTMLElement ? press(control, false) : undefined;
  });
});

// A fold near the foot of the panel would open out of sight.
stage.root.addEventListener("click", (event) => {
  const fold = closest(event, "#actions summary, #primer summary")?.parentElement;
  if (fold) requestAnimationFrame(() => fold.scrollIntoView({ block: "nearest" }));
});

byId("hurry").onclick = () => {
  hurried = true;
};
watch.checked = localStorage.getItem(WATCH_KEY) !== "no";
watch.onchange = () => localStorage.setItem(WATCH_KEY, watch.checked ? "yes" : "no");

/** Somebody else has changed the table. @param {boolean} [surely] Even if no bulletin says so. */
function lookAgain(surely) {
  if (lookQueued && !surely) return;
  lookQueued = true;
  enqueue(async () => {
    lookQueued = false;
    const before = stage.frame;
    if (before && before.revision >= heard && !surely) return;
    hurried ||= !watch.checked;
    try {
      await catchUp(true);
    } catch (error) {
      // The connection has its own notice.
      if (!(error instanceof Refusal) || (error.status && error.status < 429)) throw error;
      return lookSoon();
    }
    const now = stage.frame;
    if (!now || !before || now.question === before.question) return;
    stage.notice(now.step < before.step ? "A move has been taken back." : "");
    if (now.seat === null) return;
    if (!document.querySelector("#chat:focus-within")) toTheTop();
    if (now.mine.length) speak("Your turn.");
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
  if (byId("notice").textContent?.startsWith("The server cannot")) stage.notice("");
  lookAgain(true);
});

function start() {
  enqueue(async () => {
    moving = true;
    if (botsOnly || justGathered()) {
      // With nobody to wait for, the bots are far ahead: start from where this tab left off.
      const step = sessionStorage.getItem(stage.url) ?? 0;
      await stage.show(await (await ask(`${stage.url}/replay?step=${step}`)).json(), () => true);
      byId("hurry").hidden = false;
    }
    await inTheEnd(() => catchUp());
  });
}

// Back may bring this very page to life again, long after its orders were sealed, for the next person.
addEventListener("pagehide", () => {
  if (!stage.frame || !plans.find(stage.frame)?.covered) return;
  for (const id of ["panel", "overlay", "actions", "tips", "spoken"]) byId(id).replaceChildren();
});
addEventListener("pageshow", (event) => event.persisted && location.reload());

start();
