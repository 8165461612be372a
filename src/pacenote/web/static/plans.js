/**
 * The plan that each seat is drawing up at a table, kept in this browser until its move is made.
 * It is given back only for the question that it answers, so never to another seat.
 */

/**
 * @typedef {object} Kept
 * @property {string} question
 * @property {number | null} seat
 * @property {number} turn
 * @property {string[]} plan
 * @property {boolean} covered It is secret, at a shared screen: only `data-uncover` shows it.
 * @property {string[]} [then] What the plan becomes if the move that is on its way arrives.
 * @property {number} at
 */

/** @typedef {Pick<import("./stage.js").Frame, "question" | "seat" | "turn">} Asked */

const STORE = "pacenote.plans.";
const KEPT_MS = 90 * 24 * 60 * 60 * 1000;

/** @param {string} key @returns {Kept[]} */
const read = (key) => JSON.parse(localStorage.getItem(key) ?? "[]");

export class Plans {
  /** @type {Kept[]} */
  kept = [];

  /** @param {string} table */
  constructor(table) {
    this.key = STORE + table;
    try {
      for (const key of Object.keys(localStorage).filter((each) => each.startsWith(STORE))) {
        if (read(key).every(({ at }) => Date.now() - at > KEPT_MS)) localStorage.removeItem(key);
      }
      this.kept = read(this.key);
    } catch {
      // Plans then last as long as the page.
    }
  }

  /** @param {Asked} asked */
  find({ question, seat, turn }) {
    const same = this.kept.find((each) => each.question === question);
    // No seat is asked while real dice are awaited, or before sealed orders are withdrawn.
    const own = (/** @type {Kept} */ each) => seat === null || each.seat === null || each.seat === seat;
    const sent = this.kept.findLast((each) => each.then && each.turn === turn && own(each));
    return same ?? (sent && { ...sent, plan: sent.then ?? [], covered: false });
  }

  /** @param {Asked} asked @param {string[]} plan @param {{covered?: boolean, then?: string[]}} more */
  keep(asked, plan, more = {}) {
    const { question, seat, turn } = asked;
    const covered = more.covered || (this.find(asked)?.covered ?? false);
    this.kept = this.kept.filter((each) => each.seat !== seat && each.turn === turn);
    this.kept.push({ question, seat, turn, plan, ...more, covered, at: Date.now() });
    this.store();
  }

  /** Forget the plans of moves that have arrived, so that sealed orders are nowhere in the browser. @param {Asked} asked */
  movedOn({ question }) {
    const arrived = this.kept.filter((each) => each.then && each.plan.length && each.question !== question);
    for (const each of arrived) each.plan = [];
    if (arrived.length) this.store();
  }

  store() {
    try {
      // An older plan must not outlast a newer one that does not fit.
      localStorage.removeItem(this.key);
      localStorage.setItem(this.key, JSON.stringify(this.kept));
    } catch {
      // As above.
    }
  }
}
