/** An installed app has no address bar, and on an iPhone none of Safari's cookies, so links are pasted in. */

import { byId } from "./dom.js";
import { tr } from "./words.js";

const form = /** @type {HTMLFormElement} */ (byId("pasted"));
byId("open-link").hidden = !(matchMedia("(display-mode: standalone)").matches || Reflect.get(navigator, "standalone"));

form.addEventListener("submit", (event) => {
  event.preventDefault();
  // A link is often copied with the words round it.
  const words = String(new FormData(form).get("link")).split(/[\s<>]+/);
  const link = words.find((each) => each.startsWith(`${location.origin}/`));
  byId("open-link-problem").textContent = link ? "" : tr("That is not a link to this server. Copy the whole of one that begins with {site}.", { site: location.origin });
  if (!link) return;
  form.reset();
  location.assign(link.replace(/[.,;!)]+$/, ""));
});
