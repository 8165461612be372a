/** The seats page: claiming a seat, and showing a link that has just been made. */

import { byId, closest, randomHex } from "./dom.js";
import "./live.js";
import "./sharing.js";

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

const dialog = /** @type {HTMLDialogElement} */ (byId("new-link"));
document.addEventListener("answered", (event) => {
  dialog.innerHTML = /** @type {CustomEvent} */ (event).detail.html;
  dialog.showModal();
});
dialog.addEventListener("close", () => dialog.replaceChildren());
