/** This browser's subscription to Web Push, and the service worker that shows notifications. */

import { Refusal } from "./server.js";
import { tr } from "./words.js";

/** Its scope is the folder that it is in, so it stands between no page and the server. */
const WORKER = "/static/notifier.js";

/** Why this browser can take no push, if it cannot. */
export function pushObstacle() {
  if (!("PushManager" in window && "Notification" in window && navigator.serviceWorker)) {
    return tr("This browser takes no notifications. On an iPhone, choose Share and then Add to Home Screen. Open Pacenote from there, paste your link on its front page, and ask again.");
  }
  return Notification.permission === "denied" ? tr("This browser blocks notifications. Allow them in its settings for this site.") : "";
}

/** `serviceWorker.ready` is only for pages inside a worker's scope. */
export async function startWorker() {
  const registration = await navigator.serviceWorker.register(WORKER);
  const coming = registration.installing ?? registration.waiting;
  while (coming && !["activated", "redundant"].includes(coming.state)) {
    await new Promise((resolve) => coming.addEventListener("statechange", resolve, { once: true }));
  }
  return registration;
}

export async function isSubscribed() {
  if (pushObstacle()) return false;
  const registration = await navigator.serviceWorker.getRegistration(WORKER);
  return Boolean(await registration?.pushManager.getSubscription());
}

/** Call it straight from a press, or Safari will not ask. @param {string} key The server's public one. */
export async function subscribe(key) {
  if ((await Notification.requestPermission()) !== "granted") {
    throw new Refusal(pushObstacle() || tr("Notifications were not allowed. Try again, and allow them."), 0);
  }
  try {
    const { pushManager } = await startWorker();
    const bytes = Uint8Array.from(atob(key.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
    const old = await pushManager.getSubscription();
    // A server that has a new database has a new key.
    if (old && String(new Uint8Array(old.options.applicationServerKey ?? new ArrayBuffer(0))) !== String(bytes)) await old.unsubscribe();
    const { endpoint, keys } = (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: bytes })).toJSON();
    return { endpoint, ...keys };
  } catch {
    throw new Refusal(tr("This browser could not reach its push service. Try again outside a private window, or use another browser."), 0);
  }
}
