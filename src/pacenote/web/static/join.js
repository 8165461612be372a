/** Opens a link: its secret goes to the server, and out of the address bar and the Back button. */

import { byId } from "./dom.js";
import { Refusal, ask, explain } from "./server.js";
import { tr } from "./words.js";

const then = byId("join").dataset.then ?? "";
let secret = "";

async function join() {
  secret = location.hash.slice(1) || secret;
  history.replaceState(null, "", location.pathname);
  byId("refusal").textContent = "";
  try {
    await ask(location.pathname, { secret });
    if (!navigator.cookieEnabled) throw new Refusal(tr("This browser must keep a cookie to remember your link. Allow cookies here."), 0);
    location.replace(then);
  } catch (error) {
    byId("refusal").textContent = explain(error);
    byId("opening").hidden = true;
    byId("otherwise").hidden = false;
    byId("again").hidden = error instanceof Refusal && error.status === 403;
  }
}

byId("again").onclick = join;
// Pasting the right link over a wrong one does not load the page again.
addEventListener("hashchange", join);
join();
