/** Small helpers that every page shares. */

/**
 * An element that the page's template is known to hold.
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @returns {T}
 */
export function byId(id) {
  const found = document.querySelector(`#${id}`);
  if (!found) throw new Error(`the page has no #${id}`);
  return /** @type {T} */ (found);
}

/**
 * The nearest element to an event's target that matches.
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export function closest(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

/** @param {string} tag @param {object} properties @param {(Node | string)[]} children */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function reducedMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** @param {number} ms @returns {Promise<void>} */
export function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/**
 * Call `draw` with 0 to 1 over `ms`, or just with 1 once `hurried` says so.
 * @param {number} ms
 * @param {(done: number) => void} draw
 * @param {() => boolean} hurried
 */
export async function tween(ms, draw, hurried) {
  const start = performance.now();
  let done = 0;
  // A hidden tab gets no animation frames, and would wait for ever.
  while (done < 1 && !hurried() && !document.hidden) {
    draw(done);
    await new Promise(requestAnimationFrame);
    done = (performance.now() - start) / ms;
  }
  draw(1);
}

/** @param {string} question @returns {Promise<boolean>} */
export function confirmed(question) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("confirm"));
  byId("confirm-question").textContent = question;
  dialog.returnValue = "no";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

/** Unlike `crypto.randomUUID`, this works over plain HTTP too. @param {number} bytes */
export function randomHex(bytes) {
  return Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
