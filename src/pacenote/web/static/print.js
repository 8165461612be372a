/** Lays the pages out again whenever a choice changes, and prints once their pictures are in. */

import { byId } from "./dom.js";
import { Refusal, ask, explain } from "./server.js";

const form = /** @type {HTMLFormElement} */ (byId("print-choice"));
const button = /** @type {HTMLButtonElement} */ (form.querySelector("[data-print]"));
let asked = 0;
let shown = location.href;

/** A picture that is still on its way would print as a blank. */
async function picturesLoaded() {
  const sources = new Set([...document.querySelectorAll("image")].map((image) => image.href.baseVal));
  // An SVG image has `decode` only in some browsers, so a plain one stands in for it.
  await Promise.all([...sources].map((src) => Object.assign(new Image(), { src }).decode()));
}

form.addEventListener("change", async () => {
  const mine = ++asked;
  const query = new URLSearchParams([...new FormData(form)].map(([key, value]) => [key, `${value}`]));
  // Until the answer comes, the pages are not what the form says.
  button.disabled = true;
  history.replaceState(null, "", `?${query}`);
  try {
    const page = new DOMParser().parseFromString(await (await ask(`?${query}`)).text(), "text/html");
    if (mine !== asked) return;
    for (const live of page.querySelectorAll("[data-live]")) byId(live.id).textContent = live.textContent;
    byId("leaves").replaceWith(page.querySelector("#leaves") ?? "");
    shown = location.href;
    button.disabled = false;
  } catch (problem) {
    if (mine !== asked) return;
    byId("print-problem").textContent = explain(problem);
    // A reload should try a lost request again, but not a refused one.
    if (problem instanceof Refusal && problem.status === 400) history.replaceState(null, "", shown);
  }
});

button.addEventListener("click", async () => {
  try {
    await picturesLoaded();
    print();
  } catch {
    byId("print-problem").textContent = "The board’s picture did not load. Reload the page.";
  }
});
