/** What the live table's controls send. table.js says what their attributes mean. */

import { byId, confirmed } from "./dom.js";
import { Refusal, ask } from "./server.js";
import { announce, catchUp, enqueue, inTheEnd, keepPlan, plans, refocus, stage, state, toTheTop } from "./table_frames.js";

/** @param {string | undefined} text */
export const moves = (text) => (text ? text.split("|") : []);

/** @param {string} path @param {object} body @param {() => void} [arrived] */
async function send(path, body, arrived) {
  await ask(path.startsWith("/") ? path : `${stage.url}/${path}`, { version: stage.frame?.version, ...body });
  arrived?.();
  await catchUp();
  while (state.running && stage.frame?.scene.onward) {
    const { move, then } = stage.frame.scene.onward;
    keepPlan(state.plan, { then });
    await ask(`${stage.url}/move`, { version: stage.frame.version, seat: stage.frame.seat, move });
    await catchUp();
  }
  if (stage.frame?.seat !== null) state.running = false;
}

/** @param {string} path @param {object} body @param {() => void} [arrived] */
export async function change(path, body, arrived) {
  state.moving = true;
  stage.root.ariaBusy = "true";
  stage.notice("");
  const { turn, seat } = stage.frame ?? {};
  await send(path, body, arrived);
  // By post a seat that has sealed stays open, and the word that its orders are in is at the top.
  if (turn !== stage.frame?.turn || seat !== stage.frame?.seat || document.getElementById("sealed")) toTheTop();
  announce();
}

export function stopTheRace() {
  if (state.stopping) return;
  state.stopping = true;
  byId("drawer").toggleAttribute("open", true);
  enqueue(async () => {
    const { version, step } = stage.frame ?? {};
    try {
      await ask(`/tables/${byId("connection").dataset.table}/stop`, { version, shown: step });
    } finally {
      state.stopping = false;
      await catchUp();
    }
    byId("drawer").scrollIntoView({ block: "start" });
  });
}

/** @param {string} what */
async function consult(what) {
  state.moving = true;
  state.running = false;
  stage.notice("");
  await send(what, { seat: stage.frame?.seat });
  if (what === "hint") document.getElementById("tip-1")?.focus();
}

/** @param {HTMLElement} control @param {boolean} inSight */
export async function press(control, inSight) {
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
    if (frame?.question === stage.frame?.question) keepPlan(state.plan);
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
    state.hurried = true;
    await catchUp(true);
  }
  state.running = "run" in data;
  const [drawnUp, question] = [state.plan, stage.frame?.question];
  // At a shared screen it is another's orders that are taken back, and this seat will want its own again.
  if (!data.move && stage.frame && plans.find(stage.frame)?.covered) state.plan = [];
  else keepPlan(drawnUp, { then: moves(data.then) });
  try {
    if (data.move) await change("move", { seat: Number(data.seat ?? stage.frame?.seat), move: data.move });
    else await change("take-back", { roll: data.takeBack === "roll" });
  } catch (error) {
    // Orders that did not get through are still there to be sent again.
    if (question === stage.frame?.question) {
      if (error instanceof Refusal && error.status) keepPlan(drawnUp);
      state.plan = drawnUp;
    }
    throw error;
  }
}

/** A ruling that is made while others are moving stops them first. @param {Element} control */
export function interrupts(control) {
  const underWay = !byId("hurry").hidden || stage.frame?.behind || stage.frame?.waiting;
  const needed = Boolean(underWay) && byId("rulings").contains(control);
  if (needed) stopTheRace();
  return needed;
}
