/** The language switch. A reload keeps the address's secret, and whatever was being typed. */

const YEAR = 365 * 24 * 60 * 60;

document.querySelector("#language")?.addEventListener("change", (event) => {
  const { value } = /** @type {HTMLSelectElement} */ (event.target);
  document.cookie = `pacenote_language=${value}; path=/; max-age=${YEAR}; samesite=lax`;
  location.reload();
});
