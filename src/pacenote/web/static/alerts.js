/** The alerts part of the seats page and of a driver's, which loads and saves itself. */

import { isSubscribed, pushObstacle, subscribe } from "./push.js";
import { ask, explain } from "./server.js";
import { sending } from "./unsent.js";

const CONFIRMATION_POLL_MS = 4000;

class AlertSettings extends HTMLElement {
  #shown = "";
  #poll = 0;

  constructor() {
    super();
    this.addEventListener("submit", (event) => this.#save(event));
    this.addEventListener("change", ({ target }) => {
      const { form } = /** @type {HTMLSelectElement} */ (target);
      if (form && "atOnce" in form.dataset) form.requestSubmit();
    });
    // Taking a seat changes what there is to ask for.
    document.addEventListener("bulletin", (event) => {
      if (this.isConnected && /** @type {CustomEvent} */ (event).detail.messages.length) this.#load();
    });
  }

  connectedCallback() {
    this.#load();
  }

  disconnectedCallback() {
    clearTimeout(this.#poll);
  }

  async #load() {
    try {
      const html = (await (await ask(this.dataset.from ?? "")).text()).trim();
      // Unless it has changed, what is being typed stays.
      if (html !== this.#shown) this.innerHTML = this.#shown = html;
    } catch (problem) {
      if (!this.#shown) this.textContent = explain(problem);
    }
    await this.#offerPush();
    clearTimeout(this.#poll);
    if (this.querySelector("[data-waiting]")) {
      this.#poll = setTimeout(() => this.#load(), CONFIRMATION_POLL_MS);
    }
  }

  /** Only the browser knows whether it can subscribe, or has since lost its subscription. */
  async #offerPush() {
    for (const form of this.querySelectorAll("form")) {
      if (!form.dataset.key) continue;
      const obstacle = pushObstacle();
      if (obstacle) {
        /** @type {HTMLElement} */ (form.querySelector(".row")).hidden = true;
        /** @type {HTMLElement} */ (form.querySelector("[data-note]")).textContent = obstacle;
      }
      form.hidden = "here" in form.dataset && (await isSubscribed());
    }
  }

  /** @param {SubmitEvent} event */
  async #save(event) {
    event.preventDefault();
    event.stopPropagation();
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (form.ariaBusy === "true") return;
    const error = /** @type {HTMLElement} */ (form.querySelector("[role=alert]"));
    const [fields, sent] = [new FormData(form), sending(form)];
    error.textContent = "";
    form.ariaBusy = "true";
    try {
      await ask(form.action, {
        ...Object.fromEntries(fields),
        ...(form.dataset.key ? await subscribe(form.dataset.key) : {}),
        seat: Number(form.dataset.seat),
        sends_link: fields.has("sends_link"),
        zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
      });
      sent();
      await this.#load();
      /** @type {HTMLElement | null} */ (this.querySelector(`#${form.dataset.then ?? form.id} [data-focus]`))?.focus();
    } catch (problem) {
      error.textContent = explain(problem);
    }
    form.ariaBusy = "false";
  }
}

customElements.define("alert-settings", AlertSettings);
