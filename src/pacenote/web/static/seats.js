/** The seats page: claiming a seat, and passing links on. It must work over plain HTTP, where browsers offer less. */

import { byId, closest, randomHex } from "./dom.js";
import "./live.js";

const NAME_KEY = "pacenote.name";
const ENTROPY_BYTES = 16;

/** @param {string} name @returns {HTMLInputElement | null} */
const claimField = (name) => document.querySelector(`#claim [name=${name}]`);

/** The seal is on the page before this browser's part exists, so the server cannot have allowed for it. */
function prepareClaim() {
  const [name, entropy] = [claimField("name"), claimField("entropy")];
  if (!name || !entropy || entropy.value) return;
  entropy.value = randomHex(ENTROPY_BYTES);
  if (name.closest("#sit")) name.value ||= localStorage.getItem(NAME_KEY) ?? "";
}

document.addEventListener("refreshed", prepareClaim);
prepareClaim();

document.addEventListener("change", (event) => {
  const meantFor = closest(event, "#claim select")?.querySelector(":checked")?.getAttribute("data-name");
  const name = claimField("name");
  if (name && meantFor) name.value = meantFor;
});

// Before the form is sent. What was seen and added is kept, to be held against the record later.
addEventListener("submit", (event) => {
  const form = closest(event, "#claim");
  if (!form) return;
  prepareClaim();
  const pledge = { commitment: form.dataset.commitment, entropy: claimField("entropy")?.value };
  localStorage.setItem(`pacenote.dice.${byId("connection").dataset.table}`, JSON.stringify(pledge));
  if (form.closest("#sit")) localStorage.setItem(NAME_KEY, claimField("name")?.value ?? "");
}, true);

/** @param {HTMLInputElement} field */
async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

document.body.classList.toggle("can-share", "share" in navigator);
document.addEventListener("click", async (event) => {
  const button = closest(event, "[data-copy], [data-share]");
  if (!button) return;
  const field = /** @type {HTMLInputElement} */ (byId(button.dataset.copy ?? button.dataset.share ?? ""));
  // Closing the share sheet counts as a failure.
  if (button.dataset.share) return navigator.share({ url: field.value }).catch(() => {});
  const status = button.parentElement?.querySelector("[role=status]");
  if (status) status.textContent = (await copy(field)) ? "✓ Copied" : "It is selected: copy it by hand.";
});

const dialog = /** @type {HTMLDialogElement} */ (byId("new-link"));
document.addEventListener("answered", (event) => {
  dialog.innerHTML = /** @type {CustomEvent} */ (event).detail.html;
  dialog.showModal();
});
dialog.addEventListener("close", () => dialog.replaceChildren());
