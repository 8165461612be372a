/** The console's entry form: its keys, and the preview of a pasted list. */

import { byId, closest } from "/static/dom.js";
import { ask, explain } from "/static/server.js";

const TYPING_MS = 200;
const form = /** @type {HTMLFormElement} */ (byId("setup"));
const list = /** @type {HTMLTextAreaElement} */ (form.elements.namedItem("list"));
const shown = byId("read-list");
let edits = 0;
let timer = 0;

async function preview() {
  const mine = edits;
  const fields = new FormData(form);
  fields.delete("file");
  try {
    const { html = "", tally = "" } = list.value.trim() ? await (await ask(`${form.action}/preview`, fields)).json() : {};
    if (mine !== edits) return;
    shown.innerHTML = html;
    byId("tally").textContent = tally;
  } catch (problem) {
    if (mine !== edits) return;
    shown.replaceChildren(Object.assign(document.createElement("p"), { className: "error", textContent: explain(problem) }));
    byId("tally").textContent = "";
  }
  shown.ariaBusy = "false";
}

form.addEventListener("input", () => {
  edits++;
  shown.ariaBusy = "true";
  for (const error of form.querySelectorAll(".start-bar .error")) error.textContent = "";
  clearTimeout(timer);
  timer = setTimeout(preview, TYPING_MS);
});

// A button of an outdated preview would put the old list back.
shown.addEventListener("click", (event) => {
  const text = closest(event, "[data-list]")?.dataset.list;
  if (text === undefined || shown.ariaBusy === "true") return;
  list.value = text;
  list.dispatchEvent(new Event("input", { bubbles: true }));
});

addEventListener("pageshow", preview);

// Enter goes on to the next name, where it would otherwise start the race with half a field.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
  const row = event.target.closest("li");
  if (!row) return;
  event.preventDefault();
  row.nextElementSibling?.removeAttribute("hidden");
  row.nextElementSibling?.querySelector("input")?.focus();
});
