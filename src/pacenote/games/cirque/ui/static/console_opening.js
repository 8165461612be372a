/** The keys of the console's entry form. */

import { byId } from "/static/dom.js";

const form = byId("setup");

// Enter goes on to the next name, where it would otherwise start the race with half a field.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
  const row = event.target.closest("li");
  if (!row) return;
  event.preventDefault();
  row.nextElementSibling?.removeAttribute("hidden");
  row.nextElementSibling?.querySelector("input")?.focus();
});
