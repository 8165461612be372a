/** Shows the frames that the server sends, for the live table and the replay alike. */

import { playBeats } from "./beats.js";
import { Camera } from "./camera.js";
import { byId, element } from "./dom.js";
import { Log } from "./log.js";
import { patch } from "./patch.js";
import { tr } from "./words.js";

/**
 * @typedef {object} Scene
 * @property {string} overlay
 * @property {string} panel
 * @property {string} standings
 * @property {string} rulings
 * @property {Record<string, string>} labels
 * @property {import("./camera.js").Point[]} focus
 * @property {boolean} close_up
 * @property {string[]} plan
 * @property {{move: string, then: string[]} | null} onward
 *
 * @typedef {object} Frame
 * @property {number} version
 * @property {number} revision
 * @property {string} question
 * @property {number} step
 * @property {number} turn
 * @property {number | null} seat
 * @property {number[]} mine
 * @property {boolean} behind
 * @property {boolean} waiting
 * @property {import("./beats.js").Beat[]} beats
 * @property {import("./camera.js").Art | null} board
 * @property {Scene} scene
 * @property {string} actions
 * @property {string} ask
 * @property {string} tips
 * @property {string} log
 * @property {import("./log.js").Span} log_span
 * @property {string} whose
 * @property {string} foregone
 */

/** The parts that a person may be using whatever is being asked. */
const LASTING = ["standings", "rulings", "actions", "whose"];

export class Stage {
  root = byId("table");
  url = this.root.dataset.url ?? "";
  camera = new Camera();
  log = new Log(this.url);
  boardKey = "";
  /** @type {Frame | null} */
  frame = null;
  /** @type {Map<string, string>} What each part of the page holds, to leave it be if unchanged. */
  filled = new Map();

  /**
   * @param {Frame} frame
   * @param {() => boolean} hurried
   * @param {boolean} unasked Somebody else made the change, so what this person is doing must survive it.
   */
  async show(frame, hurried, unasked = false) {
    // What was read out to one person may tell of their sealed orders.
    if (this.frame?.seat != null && frame.seat !== this.frame.seat) byId("spoken").replaceChildren();
    await playBeats(frame.beats, this.camera, hurried);
    const { board, scene } = frame;
    if (board) {
      this.boardKey = board.key;
      this.camera.setBoard(board);
    }
    if (frame.turn !== this.frame?.turn || frame.step < this.frame.step) byId("dice").innerHTML = "";
    if (!frame.beats.length && frame.step !== this.frame?.step) byId("caption").textContent = "";
    // Animation moves the pieces, so the overlay is no longer what was last put there.
    if (frame.beats.length) this.filled.delete("overlay");
    const { overlay, panel, standings, rulings } = scene;
    const { actions, ask, tips, whose } = frame;
    const parts = { overlay, panel, standings, rulings, actions, ask, tips, whose };
    const sameQuestion = frame.question === this.frame?.question;
    for (const [id, html] of Object.entries(parts)) {
      if (this.filled.get(id) === html) continue;
      if (unasked && (sameQuestion || LASTING.includes(id))) patch(byId(id), html);
      else byId(id).innerHTML = html;
      this.filled.set(id, html);
    }
    this.log.show(frame.log, frame.log_span);
    this.markMine(frame.mine);
    this.root.dataset.shown = String(frame.step);
    relabel(scene.labels);
    const disturbs = unasked && sameQuestion && frame.seat !== null;
    if (board || (!disturbs && String(scene.focus) !== String(this.frame?.scene.focus))) {
      this.camera.follow(scene.focus, { jump: board !== null, recentre: scene.close_up });
    }
    this.frame = frame;
  }

  /** @param {number[]} seats */
  markMine(seats) {
    for (const seat of seats) {
      for (const row of byId("standings").querySelectorAll(`li:has(.seat-${seat}):not(:has(.you))`)) {
        const name = row.querySelector("strong") ?? row.querySelector(".who");
        name?.append(element("span", { className: "you" }, tr("you")));
      }
    }
  }

  /** @param {string} text */
  notice(text) {
    byId("notice").textContent = text;
  }
}

/** @param {Record<string, string>} labels */
export function relabel(labels) {
  for (const label of byId("art").querySelectorAll("[data-space]")) {
    const printed = label.getAttribute("data-printed") ?? label.textContent ?? "";
    const text = labels[label.getAttribute("data-space") ?? ""] ?? printed;
    if (text === label.textContent) continue;
    label.setAttribute("data-printed", printed);
    label.textContent = text;
  }
}
