/** Drafts, each with its undo and redo, kept in this browser under a key of its own. */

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
 */

/** @param {string} game */
const shelf = (game) => `pacenote.draft.${game}.`;

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("");

export class Draft {
  /** Whether the browser has refused to keep it. */
  unkept = false;

  /** @param {string} game @param {string} id @param {Kept} kept */
  constructor(game, id, kept) {
    this.id = id;
    this.key = shelf(game) + id;
    this.kept = kept;
  }

  /** @param {string} game @param {string} id */
  static find(game, id) {
    try {
      const kept = JSON.parse(localStorage.getItem(shelf(game) + id) ?? "");
      return typeof kept.text === "string" ? new Draft(game, id, kept) : null;
    } catch {
      return null;
    }
  }

  /** The newest first. @param {string} game */
  static all(game) {
    try {
      return Object.keys(localStorage)
        .filter((key) => key.startsWith(shelf(game)))
        .flatMap((key) => Draft.find(game, key.slice(shelf(game).length)) ?? [])
        .sort((one, other) => other.kept.changed - one.kept.changed);
    } catch {
      return [];
    }
  }

  /** Opening the same thing twice makes one draft, until it is changed. @param {string} game @param {string} text */
  static begin(game, text) {
    const same = Draft.all(game).find((each) => each.text === text && !each.worked);
    const kept = { text, past: [], future: [], readable: "", name: "", picked: "", changed: 0 };
    const draft = same ?? new Draft(game, newId(), kept);
    draft.kept.changed = Date.now();
    draft.keep();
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
    Object.assign(this.kept, { text, future: [], changed: Date.now() });
    this.keep();
  }

  /** @param {"past" | "future"} from */
  step(from) {
    const text = this.kept[from].pop();
    if (text === undefined) return;
    this.kept[from === "past" ? "future" : "past"].push(this.text);
    Object.assign(this.kept, { text, changed: Date.now() });
    this.keep();
  }

  /** Short of room, the oldest steps go first, and never the text. */
  keep() {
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

  discard() {
    localStorage.removeItem(this.key);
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
