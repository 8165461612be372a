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

/** All that the game master should know before a run. */
function warnings() {
  const texts = (/** @type {string} */ selector) =>
    [...document.querySelectorAll(selector)].map((each) => each.textContent?.trim() ?? "");
  const list = (/** @type {string[]} */ names) => new Intl.ListFormat("en-GB").format(names);
  const missing = texts("#missing li");
  const typed = /** @type {HTMLInputElement | null} */ (document.getElementById("run-nmr"))?.value ?? "";
  const aside = typed.split(",").map((name) => name.trim()).filter(Boolean);
  return [
    ...texts("#before-run li"),
    missing.length ? `${missing.length > 12 ? `${missing.length} bobs` : list(missing)} will be NMR.` : "",
    aside.length ? `${list(aside)} will be set aside as NMR.` : "",
  ].filter(Boolean);
}

/**
 * Show the desk as it now is, keeping what is half typed in its other forms.
 * @param {Document} answer
 * @param {HTMLFormElement} sent
 */
function redraw(answer, sent) {
  const main = byId("main");
  const dice = main.querySelector("[name=dice]:checked")?.id;
  const dropZones = [...document.forms].filter((form) => form !== sent && "drop" in form.dataset);
  // Something may have been typed before this page's scripts had loaded.
  for (const id of ["run", "deadline", "amend"]) if (id !== sent.id) keep(document.forms.namedItem(id));
  main.replaceChildren(...(answer.querySelector("main")?.childNodes ?? []));
  for (const zone of dropZones) {
    document.querySelector(`#${zone.id} input[type=file]`)?.replaceWith(fileInput(zone));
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

/** @param {HTMLFormElement} form @param {HTMLElement | null} button */
async function send(form, button) {
  const sent = sending(form);
  const place = form.closest("#receipts") ? "receipts" : "inbox";
  const response = await fetch(form.action, { method: "POST", body: new FormData(form, button) });
  const answer = new DOMParser().parseFromString(await response.text(), "text/html");
  const id = `${form.id}-outcome`;
  const faults = answer.querySelector(`#${id}:has(.error)`);
  if (response.ok) {
    sent();
    redraw(answer, form);
  } else if (faults) {
    byId(id).replaceWith(faults);
    // Another device may have taken in post that this page has yet to warn of.
    const news = answer.getElementById("before-run");
    if (news) document.getElementById("before-run")?.replaceWith(news);
  } else {
    const problem = answer.querySelector(".card.narrow p")?.textContent;
    refuse(form, problem ?? "The desk has moved on, or the files are too large. Reload the page.");
  }
  // A run, or whatever ends the competition, leaves only its report to look at.
  const next = form.id === "run" ? "report" : form.id.startsWith("item") ? place : id;
  const shown = document.getElementById(response.ok ? next : id) ?? byId("report");
  shown.focus({ preventScroll: true });
  shown.scrollIntoView({ block: shown.matches("#report, #inbox") ? "start" : "nearest" });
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
  const question = [...(form.id === "run" ? warnings() : []), form.dataset.ask].join("\n\n");
  if (form.dataset.ask && !(await confirmed(question))) return;
  form.ariaBusy = "true";
  await send(form, event.submitter).catch(() =>
    refuse(form, "The server cannot be reached. If you have edited a file, choose it again."),
  );
  form.ariaBusy = "false";
});

// A double tap's second half would land on the next letter, which has moved up.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && closest(event, "[name=do]")) event.preventDefault();
});

// Of two sheets for the same bob and run, choosing one puts the other by.
document.addEventListener("change", (event) => {
  const chosen = event.target;
  if (!(chosen instanceof HTMLInputElement && chosen.checked && chosen.dataset.slot)) return;
  for (const other of chosen.form?.querySelectorAll("input") ?? []) {
    if (other !== chosen && other.dataset.slot === chosen.dataset.slot) other.checked = false;
  }
  keep(chosen.form);
});

/** @param {HTMLElement} button */
async function copy(button) {
  const receipt = button.parentElement?.querySelector("pre");
  let gone = false;
  /** @param {string} address */
  async function fetched(address) {
    const response = await fetch(address);
    if ((gone = !response.ok)) throw new Error("the report has gone");
    return new Blob([await response.text()], { type: "text/plain" });
  }
  try {
    // WebKit allows a write only during the click, so the clipboard is promised what is on its way.
    const address = button.dataset.copy;
    if (address) await navigator.clipboard.write([new ClipboardItem({ "text/plain": fetched(address) })]);
    else await navigator.clipboard.writeText(receipt?.textContent ?? "");
    return "Copied";
  } catch {
    if (gone) return "Reload the page";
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
    // A file that misses its form would otherwise be opened in place of the desk.
    event.preventDefault();
    const zone = closest(event, "[data-drop]");
    if (!(zone instanceof HTMLFormElement)) return;
    zone.classList.toggle("over", kind === "dragover");
    if (kind !== "drop") return;
    fileInput(zone).files = event.dataTransfer.files;
    fileInput(zone).dispatchEvent(new Event("change", { bubbles: true }));
    if (zone.id === "orders") zone.requestSubmit();
  });
}
