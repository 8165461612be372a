/** The set-up form: shows the chosen source of a course, and a preview of what it gives. */

import { byId, closest, element } from "./dom.js";
import { ask, explain } from "./server.js";
import { keep } from "./unsent.js";

const form = /** @type {HTMLFormElement} */ (byId("setup"));
const preview = byId("preview");
let asked = 0;
let seatsChosen = form.querySelector(".seat-row [data-unsent]") !== null;

// The server draws another seed each time, and the one whose course has been seen must stay.
const seed = /** @type {HTMLInputElement} */ (form.querySelector("[name=seed]"));
Object.assign(seed, { value: seed.value, defaultValue: "" });

async function refresh() {
  const data = new FormData(form);
  const source = data.get("source");
  for (const part of form.querySelectorAll("div[data-source]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-source") !== source);
  }
  const mine = ++asked;
  const noFile = source === "file" && !(/** @type {File} */ (data.get("file")).name);
  if (source === "shipped" || noFile) {
    preview.hidden = true;
    return;
  }
  const shown = document.createElement("template");
  try {
    shown.innerHTML = (await (await ask(form.dataset.preview ?? "", data)).json()).html;
  } catch (problem) {
    shown.content.append(element("p", { className: "error" }, explain(problem)));
  }
  if (mine !== asked) return;
  preview.replaceChildren(shown.content);
  preview.hidden = false;
}

/** What has a `data-pace` is shown, and sent, only at those paces. */
function showPace() {
  const pace = new FormData(form).get("pace");
  for (const part of form.querySelectorAll("[data-pace]")) {
    const off = part.toggleAttribute("hidden", !part.matches(`[data-pace~="${pace}"]`));
    for (const field of part.querySelectorAll("input, select")) field.toggleAttribute("disabled", off);
  }
}

/** Until the seats are chosen by hand, a race at a distance keeps one for a friend: else nobody could be invited. */
function offerSeat() {
  const second = /** @type {HTMLSelectElement} */ (form.querySelector("[name=driver-2]"));
  const usual = second.querySelector("option[selected]")?.getAttribute("value") ?? "person";
  second.value = new FormData(form).get("pace") === "screen" ? usual : "person";
}

form.addEventListener("input", (event) => {
  if (closest(event, ".seat-row")) seatsChosen = true;
  if (closest(event, "[name=pace]")) {
    showPace();
    if (!seatsChosen) offerSeat();
  }
  if (closest(event, ".tabs, [data-source]")) refresh();
});

form.addEventListener("click", (event) => {
  const button = closest(event, "[data-reveal]");
  if (!button) return;
  const [next, another] = form.querySelectorAll(`${button.dataset.reveal}[hidden]`);
  next?.removeAttribute("hidden");
  const driver = next?.matches(".seat-row") && next.querySelector("select");
  if (driver) driver.value = "person";
  next?.querySelector("input")?.focus();
  button.hidden = !another;
  keep(form);
});

// After a reload or "Back", the form's choices are put back without any event.
addEventListener("pageshow", () => {
  for (const button of form.querySelectorAll("[data-reveal]")) {
    const rows = [...form.querySelectorAll(`${button.getAttribute("data-reveal")}[hidden]`)];
    const used = rows.findLastIndex((row) => row.querySelector("[data-unsent]")) + 1;
    for (const row of rows.slice(0, used)) row.removeAttribute("hidden");
    button.toggleAttribute("hidden", used === rows.length);
  }
  showPace();
  refresh();
});
