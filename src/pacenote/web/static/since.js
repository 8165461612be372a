/** "Since your last visit". It stays until it is dismissed or the player moves, so a reload loses nothing. */

import { byId, closest } from "./dom.js";
import { ask, explain } from "./server.js";

const card = byId("since");
const url = byId("table").dataset.url;
/** How far the table had got when this page last heard. */
let heard = { version: 0, said: 0 };
let looked = false;

const note = () => ask(`${url}/seen`, heard).catch(explain);

/** @param {{version: number, said: number}} news */
function hear({ version, said }) {
  heard = { version: Math.max(heard.version, version), said: Math.max(heard.said, said) };
}

async function look() {
  looked = false;
  if (document.hidden) return;
  const answer = await ask(`${url}/since`).catch((error) => void explain(error));
  if (!answer) return;
  const news = await answer.json();
  hear(news);
  card.innerHTML = news.html;
  card.hidden = !news.html;
  looked = true;
  if (card.hidden) note();
}

async function dismiss() {
  await note();
  card.hidden = true;
}

// What happens before the player's eyes is no news at the next visit.
document.addEventListener("bulletin", (event) => {
  const { version, messages } = /** @type {CustomEvent} */ (event).detail;
  hear({ version, said: (messages.at(-1)?.number ?? -1) + 1 });
  if (looked && card.hidden) note();
});

document.addEventListener("click", (event) => {
  if (card.hidden || !closest(event, "#since-done, [data-move], #plan-send")) return;
  if (closest(event, "#since-done")) byId("panel").focus({ preventScroll: true });
  dismiss();
});
for (const event of ["visibilitychange", "reconnected"]) document.addEventListener(event, look);
look();
