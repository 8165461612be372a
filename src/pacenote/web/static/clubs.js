/** The forms of clubs: parts that depend on a choice, previews, and an invitation's secret. */

import "./clocks.js";
import { byId, closest, element } from "./dom.js";
import { ask, explain } from "./server.js";
import "./sharing.js";

const PAUSE_MS = 350;

/** What has a `data-if` is shown only while the form holds one of its `name=value`s. @param {HTMLFormElement} form */
function showParts(form) {
  const data = new FormData(form);
  for (const part of form.querySelectorAll("[data-if]")) {
    const wanted = (part.getAttribute("data-if") ?? "").split(" ").map((pair) => pair.split("="));
    part.toggleAttribute("hidden", !wanted.some(([name = "", value]) => data.get(name) === value));
  }
}

/** Show how the server reads a form, whenever typing pauses. Only the latest answer counts. @param {HTMLFormElement} form */
function preview(form) {
  const box = /** @type {HTMLElement} */ (form.querySelector(".previewed"));
  let [timer, asked] = [0, 0];
  async function refresh() {
    const mine = ++asked;
    const shown = document.createElement("template");
    try {
      shown.innerHTML = (await (await ask(`${form.getAttribute("action")}/preview`, new FormData(form))).json()).html;
    } catch (problem) {
      shown.content.append(element("p", { className: "error" }, explain(problem)));
    }
    if (mine === asked) box.replaceChildren(shown.content);
  }
  form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(refresh, PAUSE_MS);
  });
  refresh();
}

/** The secret leaves the address bar, and outlasts a reload in this tab. */
function takeInvitation() {
  const key = `pacenote.invitation.${location.pathname}`;
  if (location.hash) sessionStorage.setItem(key, location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
  /** @type {HTMLInputElement} */ (byId("invitation")).value = sessionStorage.getItem(key) ?? "";
  addEventListener("hashchange", () => location.reload());
}

document.addEventListener("click", (event) => {
  const button = closest(event, "[data-fills]");
  if (!button) return;
  const field = /** @type {HTMLInputElement} */ (byId(button.dataset.fills ?? ""));
  field.value = button.getAttribute("value") ?? "";
  field.dispatchEvent(new Event("input", { bubbles: true }));
});

if (document.getElementById("invitation")) takeInvitation();
for (const form of document.forms) {
  form.addEventListener("input", () => showParts(form));
  showParts(form);
  if ("previewed" in form.dataset) preview(form);
}
