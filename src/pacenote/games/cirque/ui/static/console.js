/**
 * The console and the projector. The server draws every page; this sends taps without leaving it,
 * follows what other screens do, and gives the keys.
 */

import { byId, closest, sleep } from "/static/dom.js";
import { ask, explain, Refusal } from "/static/server.js";
import { keep, restore, sending } from "/static/unsent.js";
import { TROUBLE, Wire } from "/static/wire.js";

const DOUBLE_TAP_MS = 450;
const DOUBLE_TAP_PIXELS = 40;
const RETRY_MS = 2000;
const watching = document.body.classList.contains("projector");
const typedDice = /** @type {HTMLInputElement | null} */ (document.querySelector("#typed-dice"));
let lastTap = { at: -Infinity, x: 0, y: 0 };
let typedNumber = { at: 0, digits: "" };
let drawn = 0;
/** The latest version that the socket has told of. */
let heard = 0;
let following = false;
/** @type {string[]} The ids of a sheet's buttons that were pressed while an answer was awaited. */
const pressed = [];

const busy = () => byId("table").ariaBusy === "true";
const openDialog = () => /** @type {HTMLDialogElement | null} */ (document.querySelector("#ask"));
const diceBox = () => /** @type {HTMLInputElement | null} */ (document.querySelector("#faces"));

/** @param {string} message */
function complain(message) {
  const alert = (openDialog() ?? document).querySelector(".error[role=alert]");
  if (alert) alert.textContent = message;
}

/** @param {string} html @param {string} url */
function draw(html, url) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const live = page.querySelector("#live");
  if (!live) return;
  const focused = document.activeElement?.id;
  const caret = document.activeElement instanceof HTMLInputElement ? document.activeElement.selectionStart : null;
  byId("live").replaceWith(live);
  restore();
  history.replaceState(null, "", url);
  drawn += 1;
  complain("");
  byId("said").textContent = [...live.querySelectorAll("[data-say]")].map(spoken).join(". ");
  settle(focused);
  const field = document.activeElement;
  if (field instanceof HTMLInputElement && field.id === focused && caret !== null) field.setSelectionRange(caret, caret);
}

/** @param {Element} part */
function spoken(part) {
  return part.textContent?.trim().replaceAll(/\s+/g, " ");
}

/** Put the focus where the next key is wanted. @param {string} [focused] */
function settle(focused) {
  const dialog = openDialog();
  if (dialog) {
    dialog.showModal();
    dialog.addEventListener("close", () => dialog.isConnected && shut(dialog));
    const again = /** @type {HTMLElement | null} */ (focused ? dialog.querySelector(`#${focused}`) : null);
    (again ?? dialog.querySelector("input[name=name]"))?.focus();
  } else if (!watching) byId("stage").focus({ preventScroll: true });
}

/** @param {HTMLDialogElement} dialog */
function shut(dialog) {
  // To close it is to think better of what was typed there.
  for (const form of dialog.querySelectorAll("form")) sending(form)();
  dialog.remove();
  history.replaceState(null, "", location.pathname);
  settle();
  follow();
}

/** @param {string} url @param {HTMLFormElement} [form] */
async function go(url, form) {
  if (busy()) return;
  byId("table").ariaBusy = "true";
  try {
    const sent = form && sending(form);
    const response = await ask(url, form && new FormData(form));
    sent?.();
    draw(await response.text(), response.url);
    if (form && !openDialog()) byId("stage").scrollIntoView({ block: "nearest" });
  } catch (problem) {
    pressed.length = 0;
    if (problem instanceof Refusal && problem.status === 409) await catchUp().catch(explain);
    complain(explain(problem));
  } finally {
    byId("table").ariaBusy = "false";
  }
  document.getElementById(pressed.shift() ?? "")?.click();
  follow();
}

async function catchUp() {
  const before = drawn;
  const url = new URL(location.href);
  url.searchParams.set("seen", byId("live").dataset.version ?? "");
  const html = await (await ask(url.href)).text();
  if (html && before === drawn && !(following && busy())) draw(html, location.href);
}

/** Draw what another screen has done, though not from under a request that is open here. */
async function follow() {
  if (following || busy() || openDialog() || heard <= Number(byId("live").dataset.version)) return;
  following = true;
  try {
    await catchUp();
  } catch (problem) {
    explain(problem);
    await sleep(RETRY_MS);
  }
  following = false;
  follow();
}

/** @param {import("/static/wire.js").State} state */
function report(state) {
  byId("offline").textContent = TROUBLE[state];
  if (state === "up") complain("");
  else if (state !== "down") heard = 0;
}

/** A hidden page loses the lock, so it is asked for whenever the page shows. */
async function keepAwake() {
  if (document.hidden) return;
  const lock = await navigator.wakeLock?.request("screen").catch(() => null);
  byId("may-sleep").hidden = Boolean(lock);
}

// The next button is drawn where the last one was, so a double tap would press them both.
document.addEventListener(
  "click",
  (event) => {
    if (!event.detail || !closest(event, "#live :is(button, a):not([data-face], [data-repeats])")) return;
    const tap = { at: performance.now(), x: event.clientX, y: event.clientY };
    const near = Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < DOUBLE_TAP_PIXELS;
    if (near && tap.at - lastTap.at < DOUBLE_TAP_MS) {
      event.preventDefault();
      event.stopPropagation();
    } else lastTap = tap;
  },
  true,
);

document.addEventListener("click", (event) => {
  const link = closest(event, "a[data-look]");
  const face = closest(event, "[data-face]");
  const refused = closest(event, "[data-why]");
  if (link || refused) event.preventDefault();
  if (refused) complain(refused.dataset.why ?? "");
  else if (link) go(link.getAttribute("href") ?? "");
  else if (face) pad(face.dataset.face ?? "");
  else if (closest(event, "[data-shut]") || event.target === openDialog()) openDialog()?.close();
  else if (closest(event, "#whole-screen")) document.documentElement.requestFullscreen();
});

/** The last die sends the roll. @param {string} face Empty to rub one out. */
function pad(face) {
  const box = diceBox();
  if (!box || busy()) return;
  const faces = box.value.replaceAll(/\D/g, "");
  box.value = face ? faces + face : faces.slice(0, -1);
  keep(box.form);
  if (face && box.value.length === Number(box.dataset.dice)) box.form?.requestSubmit();
}

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!("tap" in form.dataset)) return;
  event.preventDefault();
  if (busy() && form.matches(".amend, .ticks") && event.submitter) pressed.push(event.submitter.id);
  go(event.submitter?.getAttribute("formaction") ?? form.action, form);
});

typedDice?.addEventListener("change", () => {
  const year = 365 * 24 * 60 * 60;
  const place = `path=${location.pathname}; max-age=${year}; samesite=lax`;
  document.cookie = `typed_dice=${typedDice.checked}; ${place}`;
  settle();
});

/** A pilot's number, typed, leads to that pilot's button. @param {ParentNode} within @param {string} digit */
function seek(within, digit) {
  const soon = Date.now() - typedNumber.at < 1200;
  typedNumber = { at: Date.now(), digits: (soon ? typedNumber.digits : "") + digit };
  const [both, one] = [typedNumber.digits, digit].map((number) =>
    within.querySelector(`[data-number="${number}"]`),
  );
  /** @type {HTMLElement | null} */ (both ?? one)?.focus();
}

document.addEventListener("keydown", (event) => {
  if (watching || event.altKey) return;
  const typing = closest(event, "input:not([type=radio], [type=checkbox], #faces), select, textarea");
  const held = event.ctrlKey || event.metaKey;
  let key = held ? (event.key === "z" ? "u" : "") : event.key.toLowerCase();
  if (typing || !key) return;
  if (key === " " || key === "enter") {
    if (event.repeat) event.preventDefault();
    if (closest(event, "a, button, input, summary, dialog")) return;
    // With nothing to go on to, a space would scroll the card out of sight.
    event.preventDefault();
    key = "n";
  }
  const digit = /^\d$/.test(key);
  if (digit && closest(event, "#field")) return seek(byId("field"), key);
  if (key === "p") return byId("field").querySelector("a")?.focus();
  // A dialog that Escape has just closed is still in the page until its event comes.
  const within = document.querySelector("#ask[open]") ?? document;
  const button = [...within.querySelectorAll("[data-key]")].find(
    (each) => each.getAttribute("data-key") === key,
  );
  if (button instanceof HTMLElement) {
    event.preventDefault();
    if (!event.repeat) button.click();
  } else if (digit) {
    if (within === document && diceBox()) diceBox()?.focus();
    else seek(openDialog() ?? byId("prompt"), key);
  }
});

/** @param {import("/static/wire.js").Bulletin} bulletin */
function hear({ version }) {
  heard = version;
  follow();
}

document.addEventListener("visibilitychange", keepAwake);
// Safari gives the lock only after a touch.
document.addEventListener("click", () => byId("may-sleep").hidden || keepAwake());

settle();
keepAwake();
new Wire(byId("table").dataset.table ?? "", hear, report).start();
