/**
 * The draft and its changes, one at a time and in order. A game's own script may import `editor`,
 * and hears `editor:shown` on the document after each redrawing.
 */

import { byId } from "../dom.js";
import { Refusal, ask } from "../server.js";
import { Board } from "./board.js";
import { Draft } from "./drafts.js";
import { morph } from "./morph.js";
import { scrollToLine, showSource } from "./source.js";
import { dropStudy, refreshStudy } from "./study.js";

/** @typedef {import("../camera.js").Point} Point */
/** @typedef {{do: string, keys?: string, value?: unknown, points?: Point[]}} Edit */

const UNKEPT = "This browser has no room to keep the draft. Save it, or delete some old drafts.";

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

  get draft() {
    if (!this.opened) throw new Refusal("No draft is open. Choose “New or open”.", 0);
    return this.opened;
  }

  /** Do this after all that was asked before, and show any refusal. @param {() => unknown} task */
  inTurn(task) {
    this.waiting++;
    this.root.ariaBusy = "true";
    this.queue = this.queue
      .then(task)
      .catch((problem) => (problem instanceof Refusal ? this.warn(problem.message) : reportError(problem)))
      .finally(() => (this.root.ariaBusy = String(--this.waiting > 0)));
    return this.queue;
  }

  /** @param {string} message */
  warn(message) {
    byId("notice").textContent = message || (this.opened?.unkept ? UNKEPT : "");
  }

  /** Within a turn. @param {Draft} draft */
  async open(draft) {
    this.opened = draft;
    this.board.subjectKey = null;
    history.replaceState(null, "", `#draft=${draft.id}`);
    dropStudy("");
    for (const id of ["art", "handles", "panel", "title"]) byId(id).replaceChildren();
    this.board.digest = this.drawn = "";
    const { text, readable } = draft.kept;
    showSource(text, []);
    if (readable && readable !== text) this.draw(await this.request({ text: readable }));
    await this.refresh();
  }

  /** @param {Edit} edit */
  edit(edit) {
    return this.inTurn(() =>
      this.refresh({ edit }).catch(async (problem) => {
        // Put back whatever was dragged or ticked.
        if (problem.status) await this.refresh();
        throw problem;
      }),
    );
  }

  /** @param {string} picked A path, such as `corners.2`, or nothing. */
  pick(picked) {
    return this.inTurn(() => this.refresh({ picked }));
  }

  /** Show what an edit would do, without making it. @param {Edit} edit */
  preview(edit) {
    return this.inTurn(async () => {
      const view = await this.request({ edit, dragging: true }).catch(() => null);
      if (!view?.board) return;
      this.board.show(view.board, view.focus, false);
      byId("handles").innerHTML = view.overlay;
    });
  }

  /** @param {"past" | "future"} from */
  step(from) {
    return this.inTurn(() => {
      this.draft.step(from);
      showSource(this.draft.text, []);
      return this.refresh();
    });
  }

  /** @param {object} more */
  async request(more) {
    const { text, picked } = this.draft.kept;
    const body = { text, picked, art: this.board.digest, ...more };
    return (await ask(`${this.root.dataset.url}/view`, body)).json();
  }

  /** Within a turn. @param {{edit?: Edit, picked?: string}} more */
  async refresh(more = {}) {
    const { draft } = this;
    const sent = draft.text;
    const view = await this.request(more);
    // More has been typed under Source meanwhile, and its own turn will come.
    if (draft.text !== sent) return;
    if (more.edit) draft.write(view.text);
    this.sound = view.sound;
    showSource(draft.text, view.lines);
    if (view.board) this.draw(view);
    byId("pins").innerHTML = view.pins ?? "";
    byId("panel").inert = !view.board;
    this.root.classList.toggle("unreadable", !view.board);
    morph(byId("faults"), view.faults);
    byId("undo").ariaDisabled = String(!draft.kept.past.length);
    byId("redo").ariaDisabled = String(!draft.kept.future.length);
    for (const button of byId("outlets").querySelectorAll("button")) {
      button.ariaDisabled = String(!view.sound);
    }
    const drawn = view.sound ? view.board.digest + draft.text : "";
    if (!view.sound) dropStudy("Best play waits until the faults are mended.");
    else refreshStudy(draft.text, view.picked, drawn !== this.drawn);
    this.drawn = drawn;
    this.warn("");
    document.dispatchEvent(new CustomEvent("editor:shown", { detail: view }));
  }

  /** @param {any} view */
  draw(view) {
    const { draft } = this;
    const newlyPicked = view.picked !== draft.kept.picked;
    const noted = { name: view.name, picked: view.picked, readable: view.text };
    if (Object.entries(noted).some(([key, value]) => Reflect.get(draft.kept, key) !== value)) {
      Object.assign(draft.kept, noted);
      draft.keep();
    }
    byId("title").textContent = view.name;
    this.board.show(view.board, view.focus, newlyPicked);
    byId("handles").innerHTML = view.overlay;
    morph(byId("panel"), view.panel);
    if (!newlyPicked) return;
    [...byId("panel").querySelectorAll(".picked")].at(-1)?.scrollIntoView({ block: "nearest" });
    if (view.line) scrollToLine(view.line);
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
