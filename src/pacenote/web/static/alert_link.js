/** The pages that an email links to. The secret follows the `#`, and is sent only at a press. */

import { byId, closest } from "./dom.js";
import { ask, explain } from "./server.js";

// Another message's link differs only after the `#`, so opening it here loads nothing.
addEventListener("hashchange", () => location.reload());

byId("question").addEventListener("click", async (event) => {
  const button = closest(event, "[data-post]");
  if (!button) return;
  const [table, secret] = location.hash.includes(".")
    ? location.hash.slice(1).split(".")
    : ["", location.hash.slice(1)];
  byId("problem").textContent = "";
  try {
    await ask(button.dataset.post ?? "", { secret, table, language: byId("question").querySelector("select")?.value });
    byId("question").hidden = true;
    Object.assign(byId("done"), { hidden: false, textContent: button.dataset.done }).focus();
  } catch (problem) {
    byId("problem").textContent = explain(problem);
  }
});
