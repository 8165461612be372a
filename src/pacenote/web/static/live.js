/**
 * What every page of a table shares while others are at it.
 *
 * Each bulletin is dispatched on `document` as a "bulletin" event, and a connection that comes back
 * as "reconnected". Elements with an id and `data-fresh` are brought up to date as the table changes.
 * A `data-control` form is sent in place, after the question in that attribute if there is one.
 */

import { keepAwake } from "./awake.js";
import { hearChat } from "./chat.js";
import { byId, confirmed } from "./dom.js";
import { patch } from "./patch.js";
import { ask, explain } from "./server.js";
import { showTurn } from "./turn_alerts.js";
import { sending } from "./unsent.js";
import { TROUBLE, Wire } from "./wire.js";
import { tr } from "./words.js";

/** @typedef {import("./wire.js").Bulletin} Bulletin */

const connection = byId("connection");
const { table: id = "", revision, status, pace } = connection.dataset;
const here = `/tables/${id}`;
const GATHERED_KEY = `pacenote.gathered.${id}`;
const JUST_NOW_MS = 15_000;
/** @type {Bulletin | null} */
let latest = null;
let refreshes = 0;

/** The seats that this browser holds, counted from 1 as in a bulletin. */
const mySeats = () => (connection.dataset.seats?.match(/\d+/g) ?? []).map((seat) => Number(seat) + 1);

/** @param {(bulletin: Bulletin) => void} listener */
export function onBulletin(listener) {
  document.addEventListener("bulletin", (event) => listener(/** @type {CustomEvent} */ (event).detail));
}

/** Whether people's talk is all that it brings. @param {Bulletin} bulletin @param {number | undefined} version */
export function onlyTalk({ messages, version: now }, version) {
  return now === version && messages.length > 0 && messages.every(({ speaker }) => speaker);
}

/** @param {number[]} seats Counted from 0. A link may have been replaced since the page was loaded. */
export function holdSeats(seats) {
  if (connection.dataset.seats === seats.join(" ")) return;
  connection.dataset.seats = seats.join(" ");
  alertTurn();
}

/** Whether this tab was waiting for the race a moment ago. It says so only once. */
export function justGathered() {
  const left = Number(sessionStorage.getItem(GATHERED_KEY));
  sessionStorage.removeItem(GATHERED_KEY);
  return Date.now() - left < JUST_NOW_MS;
}

function alertTurn() {
  showTurn(latest?.awaited.some((seat) => mySeats().includes(seat)) ? tr("Your turn") : "", here);
}

async function refresh() {
  if (!document.querySelector("[data-fresh]")) return;
  const mine = ++refreshes;
  // If this fails the wire says so, and it is tried again on reconnecting.
  const html = await ask(location.pathname + location.search).then((answer) => answer.text()).catch(() => "");
  if (!html || mine !== refreshes) return;
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const part of document.querySelectorAll("[data-fresh]")) {
    const fresh = page.getElementById(part.id);
    if (fresh) patch(part, fresh.innerHTML);
  }
  connection.dataset.seats = page.getElementById("connection")?.dataset.seats ?? "";
  alertTurn();
  document.dispatchEvent(new Event("refreshed"));
}

/** Not from under a link that is shown only once. */
function goToTheRace() {
  const open = document.querySelector("dialog[open]");
  if (open) open.addEventListener("close", goToTheRace, { once: true });
  else if (!document.querySelector("[data-control][aria-busy=true]")) location.assign(here);
}

const hasStarted = () => status === "gathering" && !["gathering", "closed"].includes(latest?.status ?? status);

/** @param {Bulletin} bulletin */
function hear(bulletin) {
  const quiet = latest ? onlyTalk(bulletin, latest.version) : bulletin.revision === Number(revision);
  latest = bulletin;
  document.dispatchEvent(new CustomEvent("bulletin", { detail: bulletin }));
  if (hasStarted()) return goToTheRace();
  hearChat(bulletin.messages, mySeats());
  alertTurn();
  keepAwake(bulletin.status === "racing" && pace !== "correspondence");
  if (!quiet) refresh();
}

/** @param {import("./wire.js").State} state */
function report(state) {
  connection.textContent = TROUBLE[state];
  if (state === "deleted") showTurn("", here);
  if (state === "deleted") keepAwake(false);
  if (state !== "up") return;
  document.dispatchEvent(new Event("reconnected"));
  refresh();
}

document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const question = form.dataset.control;
  if (question === undefined) return;
  event.preventDefault();
  // The page may change under the question, so what is sent is what was pressed.
  const [action, fields, sent] = [form.action, new FormData(form), sending(form)];
  if (form.ariaBusy === "true" || (question && !(await confirmed(question)))) return;
  const notice = document.getElementById("notice") ?? connection;
  notice.textContent = "";
  form.ariaBusy = "true";
  try {
    const answer = await ask(action, fields);
    sent();
    if (answer.status !== 204) document.dispatchEvent(new CustomEvent("answered", { detail: await answer.json() }));
  } catch (error) {
    notice.textContent = explain(error);
  }
  form.ariaBusy = "false";
  if (hasStarted()) goToTheRace();
});

// The first rolls are made at once, and the table's page shows them to those who have just come from here.
addEventListener("pagehide", () => status === "gathering" && sessionStorage.setItem(GATHERED_KEY, String(Date.now())));
// By then every script of the page is listening.
addEventListener("DOMContentLoaded", () => new Wire(id, hear, report).start());
if ("watching" in connection.dataset) ask(`${here}/watch`, {}).catch(explain);
// A browser may freeze a hidden tab, which would then hear nothing, unless it holds a lock.
if (pace !== "screen") navigator.locks?.request(here, { mode: "shared" }, () => new Promise(() => {}));
