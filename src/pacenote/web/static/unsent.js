/**
 * What has been entered in a form and not yet sent. It is kept in this tab, and put back whenever
 * the field appears again: after a reload, after Back, or when that part of the page is redrawn.
 *
 * A field is known by its page, its form, its name and the nearest `data-scope`, which says what
 * its form is about just now. It has `data-unsent` while it holds such an entry. A form that keeps
 * its own values elsewhere has `autocomplete="off"` or `data-figures`.
 */

import { tr } from "./words.js";

/** @typedef {{name: string, type: string, data: string}} Upload */
/** @typedef {string | boolean | Upload[]} Entered */

const STORE = `pacenote.unsent.${location.pathname}`;
const MOST_FILE_BYTES = 1.5 * 2 ** 20;
const FORMS = "form:not([method=dialog], [autocomplete=off], [data-figures])";
const FIELDS = `${FORMS} :is(input:not([type=hidden], [readonly]), select, textarea)[name]`;

/** @type {Record<string, Entered>} */
const entries = {};
/** @type {string[]} Those that have been sent by leaving the page. Only Back brings them again. */
let spent = [];
/** @type {WeakSet<Element>} */
const seen = new WeakSet();

/** @param {ParentNode} within */
const fieldsIn = (within) => /** @type {HTMLInputElement[]} */ ([...within.querySelectorAll(FIELDS)]);

/** @param {HTMLInputElement} field */
const ticks = (field) => field.type === "radio" || field.type === "checkbox";

/** @param {HTMLInputElement} field */
function keyOf(field) {
  const form = ["id", "action", "data-send"].map((name) => field.form?.getAttribute(name)).find(Boolean);
  const scope = field.closest("[data-scope]")?.getAttribute("data-scope");
  return JSON.stringify([scope, form, field.name, ticks(field) ? field.value : null]);
}

/** Nothing if it is as the server drew it. @param {HTMLInputElement | HTMLSelectElement} field */
function entryIn(field) {
  if (field instanceof HTMLSelectElement) {
    const usual = [...field.options].findLast((option) => option.defaultSelected) ?? field.options[0];
    return field.value === (usual?.value ?? "") ? undefined : field.value;
  }
  if (ticks(field)) return field.checked === field.defaultChecked ? undefined : field.checked;
  return field.value === field.defaultValue ? undefined : field.value;
}

/** Short of room, files are left out: they can be chosen again, and words cannot. */
function store() {
  const words = Object.fromEntries(Object.entries(entries).filter(([, entry]) => !Array.isArray(entry)));
  for (const kept of [entries, words]) {
    try {
      return sessionStorage.setItem(STORE, JSON.stringify({ entries: kept, spent, search: queryOf(location) }));
    } catch {
      continue;
    }
  }
}

/** What an address asks a set-up form to offer. @param {Location} address */
const queryOf = ({ search }) => (document.getElementById("setup") ? search : "");

/** @param {HTMLInputElement} field @param {Entered | undefined} entry */
function note(field, entry) {
  if (entry === undefined) delete entries[keyOf(field)];
  else entries[keyOf(field)] = entry;
  field.toggleAttribute("data-unsent", entry !== undefined);
}

/** Call it when a script, and not a person, has changed a field. @param {HTMLFormElement | null | undefined} form */
export function keep(form) {
  if (!form?.matches(FORMS)) return;
  for (const field of fieldsIn(form)) if (field.type !== "file") note(field, entryIn(field));
  spent = [];
  store();
}

/** @param {HTMLInputElement} field */
async function keepFiles(field) {
  const { files } = field;
  const chosen = [...(files ?? [])];
  field.parentElement?.querySelector(".kept-file")?.remove();
  note(field, undefined);
  store();
  if (!chosen.length || chosen.reduce((sum, file) => sum + file.size, 0) > MOST_FILE_BYTES) return;
  const read = async (/** @type {File} */ file) => {
    const bytes = new Uint8Array(await file.arrayBuffer());
    return { name: file.name, type: file.type, data: Array.from(bytes, (byte) => String.fromCharCode(byte)).join("") };
  };
  const uploads = await Promise.all(chosen.map(read)).catch(() => undefined);
  if (field.isConnected && field.files?.[0] === chosen[0]) note(field, uploads);
  store();
}

/** Call it as a form is sent, and its result once that has succeeded. What is typed meanwhile stays. @param {HTMLFormElement} form */
export function sending(form) {
  const sent = fieldsIn(form).map((field) => ({ field, key: keyOf(field), entry: entries[keyOf(field)] }));
  return () => {
    for (const { field, key, entry } of sent) {
      // A file may still have been being read when it was sent.
      if (entries[key] !== entry && field.type !== "file") continue;
      delete entries[key];
      field.removeAttribute("data-unsent");
    }
    store();
  };
}

/** The form has been sent, and the page is about to be left for the answer. @param {HTMLFormElement} form */
export function leaving(form) {
  spent = fieldsIn(form).map(keyOf);
  store();
}

/** @param {HTMLInputElement} field @param {Upload[]} uploads */
function refill(field, uploads) {
  if (field.files?.length) return;
  const chosen = new DataTransfer();
  for (const { name, type, data } of uploads) {
    chosen.items.add(new File([Uint8Array.from(data, (letter) => letter.charCodeAt(0))], name, { type }));
  }
  field.files = chosen.files;
  const textContent = tr("Kept as it was when you chose it. If you have edited it since, choose it again.");
  field.after(Object.assign(document.createElement("span"), { className: "small kept-file", textContent }));
}

/** It follows any redrawing by itself, but not at once. */
export function restore() {
  for (const field of fieldsIn(document)) {
    if (seen.has(field)) continue;
    seen.add(field);
    const entry = entries[keyOf(field)];
    if (entry === undefined) continue;
    if (field instanceof HTMLSelectElement && ![...field.options].some(({ value }) => value === entry)) continue;
    if (Array.isArray(entry)) refill(field, entry);
    else if (typeof entry === "boolean") field.checked = entry;
    else field.value = entry;
    field.toggleAttribute("data-unsent", true);
    field.closest("details")?.toggleAttribute("open", true);
  }
}

function load() {
  try {
    const stored = JSON.parse(sessionStorage.getItem(STORE) ?? "");
    if (stored.search !== queryOf(location)) return;
    Object.assign(entries, stored.entries);
    const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    if (arrival?.type === "navigate") for (const key of stored.spent) delete entries[key];
    else spent = stored.spent;
    store();
  } catch {
    // Nothing is kept, or this browser allows no storage.
  }
}

// After the page's own listeners, which may change other fields.
addEventListener("input", ({ target }) => keep(/** @type {HTMLInputElement} */ (target).form));
addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && target.matches(FIELDS) && target.type === "file") keepFiles(target);
});
addEventListener("submit", (event) => event.defaultPrevented || leaving(/** @type {HTMLFormElement} */ (event.target)));

load();
restore();
new MutationObserver(restore).observe(document.body, { childList: true, subtree: true });
