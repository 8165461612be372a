/** A table's bulletins, by a WebSocket that mends itself. Each new connection starts with all that is current. */

import { sleep } from "./dom.js";
import { Refusal, ask } from "./server.js";
import { tr } from "./words.js";

/**
 * @typedef {{number: number, at: string, speaker: string, seat: number | null, text: string}} Message
 * @typedef {object} Bulletin Its seats count from 1.
 * @property {number} revision
 * @property {number} version
 * @property {"gathering" | "racing" | "paused" | "finished" | "closed"} status
 * @property {number[]} awaited
 * @property {Message[]} messages
 *
 * @typedef {"up" | "down" | "deleted" | "damaged"} State
 */

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
const PULSE_MS = 25_000;
const PATIENCE_MS = 10_000;

/** @type {Record<number, State>} By a socket's closing code, or a request's status. */
const ENDINGS = { 4404: "deleted", 404: "deleted", 4422: "damaged", 422: "damaged" };

export const TROUBLE = {
  up: "",
  down: tr("The connection is lost. Trying again…"),
  deleted: tr("This table has been deleted."),
  damaged: tr("This table is damaged and cannot be opened."),
};

export class Wire {
  /** @type {WebSocket | null} */
  socket = null;
  /** @type {State} */
  state = "up";
  revision = -1;
  heard = 0;
  failures = 0;
  retry = 0;

  /** @param {string} id @param {(bulletin: Bulletin) => void} hear @param {(state: State) => void} report */
  constructor(id, hear, report) {
    this.id = id;
    this.hear = hear;
    this.report = report;
  }

  start() {
    this.connect();
    setInterval(() => this.check(), PULSE_MS);
    // A phone that has slept may hold a socket that is dead and does not know it.
    document.addEventListener("visibilitychange", () => document.hidden || this.check());
    addEventListener("online", () => this.connect());
    addEventListener("offline", () => this.lose());
    addEventListener("pagehide", () => this.hangUp());
    addEventListener("pageshow", (event) => event.persisted && this.connect());
  }

  get over() {
    return this.state === "deleted" || this.state === "damaged";
  }

  connect() {
    this.hangUp();
    if (this.over) return;
    this.socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/tables/${this.id}/socket`);
    this.socket.onmessage = ({ data }) => {
      this.failures = 0;
      this.take(JSON.parse(data));
    };
    this.socket.onclose = ({ code }) => this.lose(ENDINGS[code]);
  }

  hangUp() {
    clearTimeout(this.retry);
    if (this.socket) this.socket.onmessage = this.socket.onclose = null;
    this.socket?.close();
    this.socket = null;
  }

  /** @param {State} [ending] */
  lose(ending) {
    this.hangUp();
    if (ending) return this.become(ending);
    // Spread out, so that a server that has just restarted is not met by everybody at once.
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2);
    this.retry = setTimeout(() => this.connect(), wait);
    this.check();
  }

  /** Asks in the ordinary way. It finds out a silent socket, and stands in for one that a proxy blocks. */
  async check() {
    if (this.over) return;
    const { revision, heard } = this;
    try {
      const answer = await Promise.race([ask(`/tables/${this.id}/page/bulletin?revision=${revision}`), sleep(PATIENCE_MS)]);
      if (!answer) throw new Refusal("The server is silent.", 0);
      const missed = answer.status === 204 ? null : await answer.json();
      if (!missed || heard !== this.heard) return this.become("up");
      this.take(missed);
      if (this.socket?.readyState === WebSocket.OPEN) this.connect();
    } catch (error) {
      // A socket has spoken since, which is better evidence.
      if (heard !== this.heard) return;
      const ending = error instanceof Refusal ? ENDINGS[error.status] : undefined;
      if (ending || this.socket?.readyState === WebSocket.OPEN) this.lose(ending);
      else this.become("down");
    }
  }

  /** @param {Bulletin} bulletin */
  take(bulletin) {
    this.revision = bulletin.revision;
    this.heard++;
    this.become("up");
    this.hear(bulletin);
  }

  /** @param {State} state */
  become(state) {
    if (state === this.state || this.over) return;
    this.state = state;
    this.report(state);
  }
}
