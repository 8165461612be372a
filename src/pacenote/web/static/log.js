/** The race log. A frame brings only the latest lines, and earlier ones are kept once asked for. */

import { byId, closest } from "./dom.js";
import { ask, explain } from "./server.js";
import { tr } from "./words.js";

/** @typedef {{first: number, settled: number, taken_back_at: number}} Span */

const NOTHING = tr("Nothing has happened yet.");

export class Log {
  list = byId("log");
  /** @type {string | null} */
  html = null;
  /** @type {Span | null} */
  span = null;

  /** @param {string} url */
  constructor(url) {
    this.url = url;
    this.list.onclick = (event) => {
      const gap = closest(event, "button")?.parentElement;
      if (gap) this.fill(gap);
    };
  }

  /** @param {string} html @param {Span} span */
  show(html, span) {
    const { list, span: old } = this;
    this.span = span;
    if (html === this.html) return;
    this.html = html;
    const sameRace = old && span.taken_back_at === old.taken_back_at;
    const movedOn = sameRace && span.first >= old.first && span.settled >= old.settled && old.settled >= old.first;
    if (!movedOn || !list.classList.contains("long")) {
      list.classList.remove("long");
      list.innerHTML = html.trim() || `<li>${NOTHING}</li>`;
      return;
    }
    const fromFoot = list.scrollTop && list.scrollHeight - list.scrollTop;
    const kept = Math.min(span.first, old.settled);
    for (const line of list.querySelectorAll("li")) if (Number(line.dataset.of) >= kept) line.remove();
    const fresh = document.createRange().createContextualFragment(html);
    // The frame's own gap runs back to the start, and now need only reach the lines that are kept.
    const gap = fresh.querySelector(".gap");
    if (kept < span.first) gap?.setAttribute("data-since", String(kept));
    else gap?.remove();
    list.prepend(fresh);
    if (fromFoot) list.scrollTop = list.scrollHeight - fromFoot;
  }

  /** @param {HTMLElement} gap */
  async fill(gap) {
    if (gap.ariaBusy === "true") return;
    gap.ariaBusy = "true";
    this.list.classList.add("long");
    const query = `since=${gap.dataset.since}&before=${Number(gap.dataset.of) + 1}`;
    try {
      const lines = await (await ask(`${this.url}/log?${query}`)).text();
      if (gap.contains(document.activeElement)) this.list.focus({ preventScroll: true });
      gap.replaceWith(document.createRange().createContextualFragment(lines));
    } catch (error) {
      gap.ariaBusy = "false";
      byId("notice").textContent = explain(error);
    }
  }
}
