/** The replay: a scrubber over a table's steps. */

import { byId, sleep } from "./dom.js";
import { ask, explain } from "./server.js";
import { Stage } from "./stage.js";
import { tr } from "./words.js";

const stage = new Stage();
const scrubber = /** @type {HTMLInputElement} */ (byId("scrubber"));
const turns = (scrubber.dataset.turns ?? "").split(",").map(Number);
const last = Number(scrubber.max);
let wanted = 0;
let animated = false;
let playing = false;
let seeking = false;

const nextTurn = () => turns.find((step) => step > wanted) ?? last;

/** @param {number} step @param {boolean} animate */
function aim(step, animate) {
  wanted = Math.min(Math.max(step, 0), last);
  animated = animate;
  scrubber.value = byId("position").textContent = String(wanted);
  const explore = document.getElementById("explore");
  if (explore instanceof HTMLAnchorElement) explore.search = `${explore.search.split("&")[0]}&step=${wanted}`;
}

/** Only the latest wish is fetched, however fast the scrubber is dragged. */
async function seek() {
  if (seeking) return;
  seeking = true;
  stage.root.ariaBusy = "true";
  try {
    while (stage.frame?.step !== wanted) {
      const step = wanted;
      const query = new URLSearchParams({ step: String(step), board: stage.boardKey });
      if (animated && stage.frame) query.set("shown", String(stage.frame.step));
      const frame = await (await ask(`${stage.url}/replay?${query}`)).json();
      await stage.show(frame, () => wanted !== step);
      if (frame.step < step) aim(frame.step, false); // Moves were taken back meanwhile.
      if (playing) await sleep(150);
      if (playing && wanted < last && frame.step === step) aim(nextTurn(), true);
    }
    stage.notice("");
  } catch (error) {
    stage.notice(explain(error));
  } finally {
    seeking = false;
    stage.root.ariaBusy = "false";
    setPlaying(false);
  }
}

/** @param {boolean} on */
function setPlaying(on) {
  playing = on;
  byId("play").textContent = on ? tr("Pause") : tr("Play");
}

/** @param {number} step @param {boolean} animate */
function go(step, animate) {
  setPlaying(false);
  aim(step, animate);
  seek();
}

scrubber.oninput = () => go(Number(scrubber.value), false);
byId("step-back").onclick = () => go(wanted - 1, false);
byId("step-on").onclick = () => go(wanted + 1, true);
byId("turn-back").onclick = () => go(turns.findLast((step) => step < wanted) ?? 0, false);
byId("turn-on").onclick = () => go(nextTurn(), true);
byId("play").onclick = () => {
  setPlaying(!playing);
  if (playing) aim(wanted < last ? nextTurn() : 0, true);
  seek();
};

// `#from=N` plays on from that step, for a player who has been away.
const from = /^#from=(\d+)$/.exec(location.hash);
aim(Number(from?.[1] ?? 0), false);
setPlaying(from !== null);
seek();
