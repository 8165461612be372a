/** Copying and sharing a link. It must work over plain HTTP, where browsers offer less. */

import { byId, closest } from "./dom.js";
import { tr } from "./words.js";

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
  if (status) status.textContent = (await copy(field)) ? tr("✓ Copied") : tr("It is selected: copy it by hand.");
});
