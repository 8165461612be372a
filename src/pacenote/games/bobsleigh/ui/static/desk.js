/** The desk's forms, sent in place so that a refusal loses neither pasted text nor chosen files. */

import { byId, closest, confirmed } from "/static/dom.js";
import { keep, restore, sending } from "/static/unsent.js";

/** @param {HTMLFormElement} form @param {string} message */
function refuse(form, message) {
  const alert = Object.assign(document.createElement("p"), { className: "error", role: "alert" });
  alert.textContent = message;
  byId(`${form.id}-outcome`).replaceChildren(alert);
}

/** @param {HTMLFormElement} form @returns {HTMLInputElement} */
function fileInput(form) {
  return /** @type {HTMLInputElement} */ (form.querySelector("input[type=file]"));
}

function unreadOrders() {
  const text = /** @type {HTMLTextAreaElement} */ (byId("orders-text"));
  return text.value.trim() || (text.form && fileInput(text.form).files?.length);
}

function nmrWarning() {
  const missing = [...document.querySelectorAll("#missing li")].map((bob) => bob.textContent ?? "");
  const who = missing.length > 5 ? `${missing.length} bobs` : new Intl.ListFormat("en-GB").format(missing);
  return missing.length ? `${who} will be NMR. ` : "";
}

/**
 * Show the desk as it now is, keeping what is half typed in its other forms.
 * @param {Document} answer
 * @param {HTMLFormElement} sent
 */
function redraw(answer, sent) {
  const main = byId("main");
  const dice = main.querySelector("[name=dice]:checked")?.id;
  const trays = [...document.forms].filter((form) => form !== sent && "drop" in form.dataset);
  main.replaceChildren(...(answer.querySelector("main")?.childNodes ?? []));
  for (const tray of trays) {
    document.querySelector(`#${tray.id} input[type=file]`)?.replaceWith(fileInput(tray));
  }
  restore();
  // The next run will want the same dice.
  const same = /** @type {HTMLInputElement | null} */ (document.getElementById(dice ?? ""));
  if (same) same.checked = true;
  keep(same?.form);
  history.replaceState(null, "", location.pathname);
  document.dispatchEvent(new Event("refreshed"));
}

// The clock, or another device, may race the run that this page's forms are for.
document.addEventListener("refreshed", () => {
  const note = /** @type {HTMLElement} */ (byId("moved-on").firstElementChild);
  note.hidden = Number(note.dataset.raced) < Number(document.querySelector("[data-run]")?.getAttribute("data-run"));
});

/** @param {HTMLFormElement} form */
async function send(form) {
  const sent = sending(form);
  const response = await fetch(form.action, { method: "POST", body: new FormData(form) });
  const answer = new DOMParser().parseFromString(await response.text(), "text/html");
  const id = `${form.id}-outcome`;
  const faults = answer.querySelector(`#${id}:has(.error)`);
  if (response.ok) {
    sent();
    redraw(answer, form);
  } else if (faults) byId(id).replaceWith(faults);
  else {
    const problem = answer.querySelector(".card.narrow p")?.textContent;
    refuse(form, problem ?? "The desk has moved on, or the files are too large. Reload the page.");
  }
  // A run, or whatever ends the competition, leaves only its report to look at.
  const shown = document.getElementById(response.ok && form.id === "run" ? "report" : id) ?? byId("report");
  shown.focus({ preventScroll: true });
  shown.scrollIntoView({ block: shown.id === "report" ? "start" : "nearest" });
}

document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!("desk" in form.dataset)) return;
  event.preventDefault();
  if (form.ariaBusy === "true") return;
  if (form.id === "run" && unreadOrders()) {
    refuse(form, "Some orders have not been read yet. Read them, or clear them, first.");
    return;
  }
  const warning = form.id === "run" ? nmrWarning() : "";
  if (form.dataset.ask && !(await confirmed(warning + form.dataset.ask))) return;
  form.ariaBusy = "true";
  await send(form).catch(() =>
    refuse(form, "The server cannot be reached. If you have edited a file, choose it again."),
  );
  form.ariaBusy = "false";
});

/** @param {HTMLElement} button */
async function copy(button) {
  const receipt = button.parentElement?.querySelector("pre");
  try {
    const response = button.dataset.copy ? await fetch(button.dataset.copy) : null;
    if (response && !response.ok) return "Reload the page";
    await navigator.clipboard.writeText((await response?.text()) ?? receipt?.textContent ?? "");
    return "Copied";
  } catch {
    // Browsers keep the clipboard from a page that is served over plain HTTP to another machine.
    if (receipt) getSelection()?.selectAllChildren(receipt);
    return receipt ? "Press Ctrl+C" : "Download it instead";
  }
}

document.addEventListener("click", async (event) => {
  const button = closest(event, "[data-copy]");
  const label = button?.firstChild;
  if (!button || !label) return;
  const before = (button.dataset.label ??= label.textContent ?? "");
  button.ariaLive = "polite";
  label.textContent = await copy(button);
  button.addEventListener("blur", () => (label.textContent = before), { once: true });
});

for (const kind of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(kind, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // A file that misses the tray would otherwise be opened in place of the desk.
    event.preventDefault();
    const tray = closest(event, "[data-drop]");
    if (!(tray instanceof HTMLFormElement)) return;
    tray.classList.toggle("over", kind === "dragover");
    if (kind !== "drop") return;
    fileInput(tray).files = event.dataTransfer.files;
    fileInput(tray).dispatchEvent(new Event("change", { bubbles: true }));
    if (tray.id === "orders") tray.requestSubmit();
  });
}
