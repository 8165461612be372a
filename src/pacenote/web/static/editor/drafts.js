/** Drafts, each with its undo and redo, kept in this browser. The server has a copy of each one's text. */

import { deleteCopy, fetchCopy, listCopies, sendCopy } from "./copies.js";

const MOST_STEPS = 200;
const MOST_HISTORY = 400_000;

/**
 * @typedef {object} Kept
 * @property {string} text
 * @property {string[]} past
 * @property {string[]} future
 * @property {string} readable The last text that was TOML, to draw while this one is not.
 * @property {string} name
 * @property {string} picked
 * @property {number} changed
 * @property {import("./actions.js").Action[]} waiting What is asked for and not yet done, in order.
 * @property {import("./actions.js").Action | null} typing The field that is being typed in.
 * @property {boolean} unasked It was opened only so that there would be something to see.
 */

const ANY_GAMES_KEY = /^pacenote\.draft\.(\w+)\./;

/** @returns {Omit<Kept, "text">} */
const fresh = () => ({ past: [], future: [], readable: "", name: "", picked: "", changed: 0, waiting: [], typing: null, unasked: false });

function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/** @param {string} game */
const keyPrefix = (game) => `pacenote.draft.${game}.`;

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("");

export class Draft {
  /** Whether the browser has refused to keep it. */
  unkept = false;
  /** What the server was last sent. */
  sent = "";

  /** @param {string} game @param {string} id @param {Kept} kept */
  constructor(game, id, kept) {
    this.game = game;
    this.id = id;
    this.key = keyPrefix(game) + id;
    this.kept = kept;
  }

  /** @param {string} game @param {string} id */
  static find(game, id) {
    try {
      const kept = JSON.parse(localStorage.getItem(keyPrefix(game) + id) ?? "");
      return typeof kept.text === "string" ? new Draft(game, id, { ...fresh(), ...kept }) : null;
    } catch {
      return null;
    }
  }

  /** Those in this browser, the newest first. @param {string} game */
  static all(game) {
    return storedKeys()
      .filter((key) => key.startsWith(keyPrefix(game)))
      .flatMap((key) => Draft.find(game, key.slice(keyPrefix(game).length)) ?? [])
      .sort((one, other) => other.kept.changed - one.kept.changed);
  }

  /** Those here and on the server, the newest first. The server is sent any that it lacks. @param {string} game */
  static async list(game) {
    const known = new Map((await listCopies(game)).map((copy) => [copy.id, copy]));
    for (const draft of Draft.all(game)) {
      const { name, changed } = draft.kept;
      if (changed <= (known.get(draft.id)?.changed ?? -1)) continue;
      known.set(draft.id, { id: draft.id, name, changed });
      draft.send();
    }
    return [...known.values()].sort((one, other) => other.changed - one.changed);
  }

  /** Have the server keep the other games' drafts too. @param {string} except */
  static async sendOthers(except) {
    const games = new Set(storedKeys().map((key) => ANY_GAMES_KEY.exec(key)?.[1]));
    for (const game of games) if (game && game !== except) await Draft.list(game);
  }

  /** From whichever has it newer. @param {string} game @param {import("./copies.js").Listed} listed */
  static async load(game, { id, changed }) {
    const here = Draft.find(game, id);
    if (here && here.kept.changed >= changed) return here;
    const copy = await fetchCopy(game, id);
    const draft = here ?? new Draft(game, id, { ...fresh(), text: copy.text });
    if (copy.text !== draft.text) draft.kept.past.push(draft.text);
    Object.assign(draft.kept, { text: copy.text, name: copy.name, changed: copy.changed });
    draft.keep();
    return draft;
  }

  /** Opening the same thing twice makes one draft, until it is changed. @param {string} game @param {string} text */
  static begin(game, text, unasked = false) {
    const same = Draft.all(game).find((each) => each.text === text && !each.worked);
    const draft = same ?? new Draft(game, newId(), { ...fresh(), text });
    draft.kept.unasked = unasked;
    draft.change({});
    return draft;
  }

  get text() {
    return this.kept.text;
  }

  get worked() {
    return this.kept.past.length + this.kept.future.length > 0;
  }

  /** @param {string} text @param {boolean} [sameStep] It carries on the last change. */
  write(text, sameStep = false) {
    if (text === this.text) return;
    if (!sameStep) this.kept.past.push(this.text);
    this.change({ text, future: [] });
  }

  /** @param {"past" | "future"} from */
  step(from) {
    const text = this.kept[from].pop();
    if (text === undefined) return;
    this.kept[from === "past" ? "future" : "past"].push(this.text);
    this.change({ text });
  }

  /** Its time only ever goes forward, since the later copy wins. @param {Partial<Kept>} changes */
  change(changes) {
    Object.assign(this.kept, changes, { changed: Math.max(Date.now(), this.kept.changed + 1) });
    this.keep();
  }

  send() {
    const version = `${this.kept.changed} ${this.kept.name}`;
    if (version === this.sent || (this.kept.unasked && !this.worked)) return;
    this.sent = version;
    sendCopy(this.game, this.id, this.kept);
  }

  /** Short of room, the oldest steps go first, and never the text. */
  keep() {
    this.send();
    const { past, future } = this.kept;
    let size = past.reduce((sum, text) => sum + text.length, 0);
    while (past.length > MOST_STEPS || (size > MOST_HISTORY && past.length > 5)) {
      size -= past.shift()?.length ?? 0;
    }
    for (const steps of [MOST_STEPS, 5, 0]) {
      const last = (/** @type {string[]} */ texts) => texts.slice(Math.max(texts.length - steps, 0));
      try {
        const kept = { ...this.kept, past: last(past), future: last(future) };
        localStorage.setItem(this.key, JSON.stringify(kept));
        this.unkept = false;
        return;
      } catch {
        this.unkept = true;
      }
    }
  }

  /** @param {string} game @param {string} id */
  static async discard(game, id) {
    await deleteCopy(game, id);
    localStorage.removeItem(keyPrefix(game) + id);
  }

  get file() {
    const words = this.kept.name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["course"];
    return new File([this.text], `${words.join("-")}.toml`, { type: "application/toml" });
  }

  /** As if its file had been chosen there. @param {HTMLInputElement} input */
  fill(input) {
    const chosen = new DataTransfer();
    chosen.items.add(this.file);
    input.files = chosen.files;
  }
}
