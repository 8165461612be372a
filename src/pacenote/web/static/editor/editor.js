/**
 * The draft and its changes, one at a time and in order. A game's own script may import `editor`,
 * and hears `editor:shown` on the document after each redrawing.
 */

import { byId } from "../dom.js";
import { patch } from "../patch.js";
import { Refusal, ask, patiently } from "../server.js";
import { follow, settled } from "./actions.js";
import { Board } from "./board.js";
import { Draft } from "./drafts.js";
import { scrollToLine, showSource } from "./source.js";
import { dropBestPlay, refreshBestPlay } from "./best_play.js";

/** @typedef {import("./actions.js").Action} Action */
/** @typedef {import("./actions.js").Edit} Edit */

const UNKEPT = "This browser has no room for the draft, so a reload will lose its undo. Delete some old drafts.";
const STALLED = "Your changes are kept, and will be made as soon as it answers.";
const GONE = "That part had already gone, so nothing was done to it.";
const REDRAWN = "The board was still changing, so that was not done. Do it again.";

/** If what had the focus goes, the picked entry takes it. @param {HTMLElement} part @param {string} html */
function redraw(part, html) {
  const focused = part.contains(document.activeElement) ? document.activeElement : null;
  patch(part, html);
  if (!focused || focused === document.activeElement) return;
  const heir = document.getElementById(focused.id) ?? part.querySelector(".picked > .heading");
  (heir instanceof HTMLElement ? heir : part).focus({ preventScroll: true });
}

class Editor {
  root = byId("editor");
  game = this.root.dataset.game ?? "";
  board = new Board();
  /** @type {Draft | null} */
  opened = null;
  /** Whether the draft can be raced. */
  sound = false;
  /** @type {Promise<unknown>} */
  queue = Promise.resolve();
  waiting = 0;
  drawn = "";
  /** The lie of the board that is on the screen. */
  frame = "";
  /** @type {Action | null} A drag that is under way. */
  held = null;
  /** @type {Action[] | null} While a draft is on its way, the keys typed for it. */
  early = null;
  /** Whether the server has stopped answering. */
  stalled = false;
  redrawing = false;

  get draft() {
    if (!this.opened) throw new Refusal("No draft is open. Choose “New or open”.", 0);
    return this.opened;
  }

  /** Do this after all that was asked before, and show any refusal. @param {() => unknown} task */
  inTurn(task) {
    this.waiting++;
    this.showBusy();
    this.queue = this.queue
      .then(task)
      .catch((problem) => this.complain(problem))
      .finally(() => {
        this.waiting--;
        this.showBusy();
      });
    return this.queue;
  }

  /** A screen reader would hold back the notice of a stall while the page was busy. */
  showBusy() {
    this.root.ariaBusy = String(this.waiting > 0 && !this.stalled);
  }

  /** @param {unknown} problem */
  complain(problem) {
    if (problem instanceof Refusal) this.warn(problem.message);
    else reportError(problem);
  }

  /** Likewise, but do not wait for a server that is not answering. @param {() => unknown} task */
  async whenStill(task) {
    const stall = new Promise((resolve) => this.root.addEventListener("stalled", resolve, { once: true }));
    if (!this.stalled) await Promise.race([this.queue, stall]);
    await Promise.resolve().then(task).catch((problem) => this.complain(problem));
  }

  /** @param {string} message */
  warn(message) {
    const words = message || (this.opened?.unkept ? UNKEPT : "");
    if (byId("notice").textContent !== words) byId("notice").textContent = words;
  }

  /** Open the draft that `find` gives, if it gives one. @param {() => Promise<Draft | null>} find */
  open(find) {
    this.commit();
    const early = (this.early = /** @type {Action[]} */ ([]));
    const arrived = () => this.early === early && (this.early = null);
    return this.inTurn(async () => {
      try {
        const draft = await find();
        if (!draft) return;
        await this.show(draft);
        const { waiting, typing } = draft.kept;
        if (typing) waiting.push(typing);
        draft.kept.typing = null;
        const leftOver = waiting.length;
        waiting.push(...early);
        arrived();
        for (let n = 0; n < leftOver; n++) await this.next().catch((problem) => this.complain(problem));
      } finally {
        arrived();
      }
    });
  }

  /** @param {Draft} draft */
  async show(draft) {
    this.opened = draft;
    this.board.subjectKey = null;
    history.replaceState(null, "", `#draft=${draft.id}`);
    dropBestPlay("");
    for (const id of ["art", "handles", "panel", "title"]) byId(id).replaceChildren();
    this.board.digest = this.drawn = "";
    const { text, readable } = draft.kept;
    showSource(text, []);
    if (readable && readable !== text) this.draw(await this.request({ text: readable, shown: null }));
    await this.refresh();
  }

  /** @param {Action} action */
  act(action) {
    if (!this.stalled) this.warn("");
    if (this.early) {
      // Anything else was aimed at the draft that is being put away.
      if (action.edit?.keys || action.edit?.points || action.button || action.pick !== undefined) return this.queue;
      this.early.push(action);
    } else if (this.opened) {
      this.opened.kept.waiting.push(action);
      this.opened.keep();
    }
    return this.inTurn(() => this.next());
  }

  /** Note what a field holds, without yet making the edit. @param {HTMLInputElement} input */
  type(input) {
    if (!this.opened || this.redrawing) return;
    const { set: keys = "", do: verb = "set" } = input.dataset;
    if (this.opened.kept.typing?.edit?.keys !== keys) this.commit();
    input.dataset.typing = "yes";
    this.opened.kept.typing = { edit: { do: verb, keys, value: input.type === "checkbox" ? input.checked : input.value } };
    this.opened.keep();
  }

  commit() {
    const kept = this.opened?.kept;
    if (!kept?.typing || this.redrawing || this.early) return;
    const { typing } = kept;
    kept.typing = null;
    this.act(typing);
  }

  /** Within a turn: do the first thing that waits. It leaves the list as its result is kept. */
  async next() {
    const { draft } = this;
    const { waiting } = draft.kept;
    const [first] = waiting;
    if (!first) return;
    const done = () => void (waiting[0] === first && waiting.shift());
    try {
      // If more is typed under Source meanwhile, it is asked again of the new text.
      while (waiting[0] === first) {
        const { text, readable } = draft.kept;
        if (!first.step && text !== readable && !(await this.refresh())) continue;
        const { edit, pick, step, why, frame, gone, removes } = first.gone ? first : settled(first);
        const refusal = gone ? edit && !removes && GONE : frame && frame !== this.frame ? REDRAWN : why;
        if (refusal) this.warn(refusal);
        if (step) {
          done();
          draft.step(step);
          showSource(draft.text, []);
          await this.refresh();
        } else if (gone || refusal || (!edit && pick === undefined)) {
          done();
          if (edit) await this.refresh();
        } else await this.refresh(edit ? { edit } : { picked: pick ?? "" }, done);
      }
    } catch (problem) {
      done();
      // Put back whatever was dragged or ticked.
      if (problem instanceof Refusal) await this.refresh();
      throw problem;
    } finally {
      draft.keep();
    }
  }

  /** Show what an edit would do, without making it. @param {Edit} edit */
  preview(edit) {
    return this.inTurn(async () => {
      const view = await this.view({ edit, dragging: true }).catch(() => null);
      if (!view?.board) return;
      this.board.show(view.board, view.focus, false);
      byId("handles").innerHTML = view.overlay;
    });
  }

  /** @param {object} more */
  async view(more) {
    const { text, picked, readable } = this.draft.kept;
    const shown = readable && readable !== text ? readable : null;
    const body = { text, picked, shown, art: this.board.digest, ...more };
    return (await ask(`${this.root.dataset.url}/view`, body)).json();
  }

  /** @param {object} more */
  async request(more) {
    try {
      return await patiently(() => this.view(more), ({ message }) => {
        this.stalled = true;
        this.showBusy();
        this.warn(`${message} ${STALLED}`);
        this.root.dispatchEvent(new Event("stalled"));
      });
    } finally {
      if (this.stalled) this.warn("");
      this.stalled = false;
      this.showBusy();
    }
  }

  /**
   * Within a turn. It gives false, and changes nothing, if the text has been changed meanwhile.
   * @param {{edit?: Edit, picked?: string}} more
   * @param {() => void} [answered]
   */
  async refresh(more = {}, answered) {
    const { draft } = this;
    const sent = draft.text;
    const view = await this.request(more);
    if (draft.text !== sent) return false;
    answered?.();
    if (more.edit) draft.write(view.text);
    this.sound = view.sound;
    showSource(draft.text, view.lines);
    if (view.board) this.draw(view);
    byId("pins").innerHTML = view.pins ?? "";
    byId("panel").inert = !view.board;
    this.root.classList.toggle("unreadable", !view.board);
    redraw(byId("faults"), view.faults);
    byId("undo").ariaDisabled = String(!draft.kept.past.length);
    byId("redo").ariaDisabled = String(!draft.kept.future.length);
    for (const button of byId("outlets").querySelectorAll("button")) {
      button.ariaDisabled = String(!view.sound);
    }
    const drawn = view.sound ? view.board.digest + draft.text : "";
    if (!view.sound) dropBestPlay("Best play waits until the faults are mended.");
    else refreshBestPlay(draft.text, view.picked, drawn !== this.drawn);
    this.drawn = drawn;
    if (!byId("notice").textContent) this.warn("");
    document.dispatchEvent(new CustomEvent("editor:shown", { detail: view }));
    return true;
  }

  /** @param {any} view */
  draw(view) {
    const { draft } = this;
    const newlyPicked = view.picked !== draft.kept.picked;
    const { waiting, typing } = draft.kept;
    for (const action of [...waiting, typing, this.held]) {
      for (const shift of view.shifts) if (action) follow(action, shift);
    }
    this.frame = view.board.frame;
    const noted = { name: view.name, picked: view.picked, readable: view.text };
    if (Object.entries(noted).some(([key, value]) => Reflect.get(draft.kept, key) !== value)) {
      Object.assign(draft.kept, noted);
      draft.keep();
    }
    byId("title").textContent = view.name;
    this.board.show(view.board, view.focus, newlyPicked);
    byId("handles").innerHTML = view.overlay;
    this.drawPanel(view.panel);
    if (!newlyPicked) return;
    [...byId("panel").querySelectorAll(".picked")].at(-1)?.scrollIntoView({ block: "nearest" });
    if (view.line) scrollToLine(view.line);
  }

  /** A field keeps a value that is still to be sent, and typing goes on wherever its entry now is. @param {string} html */
  drawPanel(html) {
    const { waiting, typing } = this.draft.kept;
    const unsent = [...waiting, typing].map((action) => !action?.gone && action?.edit?.keys);
    for (const field of byId("panel").querySelectorAll("[data-typing]")) {
      if (!unsent.includes(field.getAttribute("data-set") ?? "")) field.removeAttribute("data-typing");
    }
    this.redrawing = true;
    redraw(byId("panel"), html);
    const field = typing && !typing.gone && !this.early && document.getElementById(`set-${typing.edit?.keys}`);
    if (field && !field.dataset.typing) {
      Object.assign(field, { value: typing.edit?.value }).dataset.typing = "yes";
      field.focus();
    }
    this.redrawing = false;
    if (!field) this.commit();
  }
}

export const editor = new Editor();

// The same draft in another tab: follow it, so that neither writes over the other.
addEventListener("storage", ({ key }) => {
  const mine = editor.opened;
  const theirs = mine && key === mine.key && Draft.find(editor.game, mine.id);
  if (!theirs || theirs.text === mine.text) return;
  const { text, past, future, changed } = theirs.kept;
  Object.assign(mine.kept, { text, past, future, changed });
  showSource(text, []);
  editor.inTurn(() => editor.refresh());
});
