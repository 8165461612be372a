/** Says that it is your turn: in the tab's title and icon, and by a notification if you have asked for those. */

import { startWorker } from "./push.js";
import { tr } from "./words.js";

const WANTED_KEY = "pacenote.notify";
const TITLE = document.title;

const icon = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=icon]"));
const box = /** @type {HTMLInputElement | null} */ (document.getElementById("notify"));
let showing = "";
/** @type {Notification | undefined} */
let notification;

/** Why there can be no notifications, if there cannot. */
function obstacle() {
  const instead = tr("The tab’s title still shows your turn.");
  if (!isSecureContext) return `${tr("Notifications need HTTPS, and this server is on plain HTTP.")} ${instead}`;
  if (!("Notification" in window)) return `${tr("This browser has no notifications.")} ${instead}`;
  return Notification.permission === "denied" ? `${tr("This browser blocks them: allow notifications in its settings for this site.")} ${instead}` : "";
}

const wanted = () => !obstacle() && Notification.permission === "granted" && localStorage.getItem(WANTED_KEY) === "yes";

/** @param {string} words None if it is not your turn. @param {string} path Where the turn is taken. */
export function showTurn(words, path) {
  if (words === showing) return;
  const began = !showing;
  showing = words;
  document.title = words ? `● ${words} · ${TITLE}` : TITLE;
  icon.href = words ? "/static/icon-turn.svg" : "/static/icon.svg";
  if (!words) notification?.close();
  else if (began && wanted() && (document.hidden || !document.hasFocus())) notify(words, path);
}

/** Its tag makes one notification of those from several tabs. @param {string} words @param {string} path */
async function notify(words, path) {
  const options = { body: TITLE, tag: path, icon: "/static/icon-turn.svg" };
  try {
    notification = new Notification(words, options);
    notification.onclick = () => window.focus();
  } catch {
    // Phones show them only through a service worker.
    (await navigator.serviceWorker.getRegistration("/static/"))?.showNotification(words, options);
  }
}

function showChoice() {
  const note = document.getElementById("notify-note");
  if (!box || !note) return;
  box.checked = wanted();
  box.disabled = Boolean(obstacle());
  note.textContent = obstacle() || (box.checked ? tr("Leave a tab open on this table.") : "");
}

box?.addEventListener("change", async () => {
  localStorage.setItem(WANTED_KEY, box.checked ? "yes" : "no");
  if (box.checked && (await Notification.requestPermission()) === "granted" && navigator.serviceWorker) startWorker();
  showChoice();
});
showChoice();
