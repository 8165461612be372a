/** A table's chat, with the host's notices among it. At the table it opens from a button, which counts what is unread. */

import { byId, closest, element, randomHex } from "./dom.js";
import { ask, explain, patiently } from "./server.js";
import { keep } from "./unsent.js";
import { LOCALE, tr, trN } from "./words.js";

const PREVIEW_MS = 7000;

const id = byId("connection").dataset.table;
const READ_KEY = `pacenote.read.${id}`;
const list = document.getElementById("messages");
const toggle = document.getElementById("chat-toggle");
/** @type {number[]} The numbers of other people's messages. */
const theirs = [];
let last = -1;
let preview = 0;
let inOrder = Promise.resolve();
/** The name of the message being sent, so that sending it again says it once. */
let sending = { text: "", once: "" };

/** @param {import("./wire.js").Message} message */
function line({ at, speaker, seat, text }) {
  const item = element("li", {});
  const when = new Date(at);
  const today = when.toDateString() === new Date().toDateString();
  item.append(element("time", {}, when.toLocaleString(LOCALE, today ? { timeStyle: "short" } : { month: "short", day: "numeric" })));
  if (seat) item.append(element("span", { className: `number seat-${seat - 1}` }, String(seat)), " ");
  if (speaker) item.append(element("strong", {}, speaker), " ");
  else item.className = "told";
  item.append(element("bdi", {}, text));
  return item;
}

/**
 * A bulletin is English, so what no seat has said is asked for again in the page's language.
 * @param {import("./wire.js").Message[]} messages @param {number[]} mySeats
 */
export function hearChat(messages, mySeats) {
  if (!list || document.documentElement.lang === "en") return void show(messages, mySeats);
  const worded = async () => (await ask(`/tables/${id}/page/chat?said=${last + 1}`)).json();
  inOrder = inOrder.then(async () => {
    const english = messages.some(({ number, seat }) => number > last && !seat);
    show(english ? await patiently(worded, () => {}) : messages, mySeats);
  }).catch((problem) => void explain(problem));
}

/** @param {import("./wire.js").Message[]} messages @param {number[]} mySeats */
function show(messages, mySeats) {
  const fresh = messages.filter(({ number }) => number > last);
  const newest = fresh.at(-1);
  if (!list || !newest) return;
  const atTheEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 40;
  const fromOthers = fresh.filter(({ seat }) => !mySeats.includes(seat ?? 0));
  list.append(...fresh.map(line));
  theirs.push(...fromOthers.map(({ number }) => number));
  if (atTheEnd || !fromOthers.includes(newest)) list.scrollTop = list.scrollHeight;
  if (last >= 0 && fromOthers.includes(newest)) callOut(newest);
  last = newest.number;
  countUnread();
}

/** @param {import("./wire.js").Message} message */
function callOut({ speaker, text }) {
  const said = speaker ? tr("{speaker}: {text}", { speaker, text }) : text;
  byId("heard").textContent = said;
  if (toggle?.ariaExpanded !== "false") return;
  byId("chat-preview").textContent = said;
  clearTimeout(preview);
  preview = setTimeout(() => byId("chat-preview").replaceChildren(), PREVIEW_MS);
}

function countUnread() {
  if (!document.hidden && toggle?.ariaExpanded !== "false" && last >= 0) localStorage.setItem(READ_KEY, String(last));
  const read = Number(localStorage.getItem(READ_KEY) ?? -1);
  const unread = theirs.filter((number) => number > read).length;
  if (!toggle) return;
  byId("unread").textContent = unread ? String(unread) : "";
  toggle.ariaLabel = unread ? trN("Chat, {n} unread", "Chat, {n} unread", unread) : tr("Chat");
}

/** @param {boolean} open */
function showChat(open) {
  if (!toggle || !list) return;
  toggle.ariaExpanded = String(open);
  byId("chat").hidden = !open;
  byId("chat-preview").textContent = "";
  list.scrollTop = list.scrollHeight;
  // On a phone, focus in the field would raise the keyboard over what is to be read.
  const field = matchMedia("(hover: hover)").matches ? byId("chat").querySelector("input") : null;
  (open ? (field ?? list) : toggle).focus({ preventScroll: true });
  countUnread();
}

document.addEventListener("visibilitychange", countUnread);
document.addEventListener("click", (event) => {
  if (closest(event, "#chat-toggle, #chat-close")) showChat(toggle?.ariaExpanded === "false");
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && closest(event, "#chat")) showChat(false);
});

document.addEventListener("submit", async (event) => {
  const form = closest(event, "#say");
  const [field, error] = [form?.querySelector("input"), form?.querySelector(".error")];
  if (!field || !error) return;
  event.preventDefault();
  const text = field.value;
  if (text !== sending.text) sending = { text, once: randomHex(8) };
  error.textContent = "";
  try {
    await ask(`/tables/${id}/say`, sending);
    if (sending.text === text) sending = { text: "", once: "" };
    if (field.value.startsWith(text)) field.value = field.value.slice(text.length);
    keep(field.form);
  } catch (problem) {
    error.textContent = explain(problem);
  }
});
