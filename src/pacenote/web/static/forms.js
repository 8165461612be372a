/** Forms that ask first, and forms that show a refusal in place so that nothing typed is lost. */

import { confirmed } from "./dom.js";
import { ask, explain } from "./server.js";
import { leaving } from "./unsent.js";

document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.dataset.confirm) {
    event.preventDefault();
    if (await confirmed(form.dataset.confirm)) form.submit();
  } else if ("inline" in form.dataset) {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    const error = /** @type {HTMLElement} */ (form.querySelector(".error[role=alert]"));
    error.textContent = "";
    form.ariaBusy = "true";
    try {
      const { url } = await ask(form.action, new FormData(form));
      leaving(form);
      location.assign(url);
    } catch (problem) {
      form.ariaBusy = "false";
      error.textContent = explain(problem);
    }
  }
});

// A form stays busy while the next page loads, and "Back" may bring it back so.
addEventListener("pageshow", () => {
  for (const form of document.forms) form.ariaBusy = "false";
});
