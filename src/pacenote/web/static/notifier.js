/**
 * The service worker, which shows notifications. A tap leads to the page in the tag.
 * It answers no request and caches nothing, so no page or script can be stale.
 */

const worker = /** @type {any} The page's types do not describe a worker. */ (self);

/** @param {string} path */
async function bringForward(path) {
  /** @type {{url: string, focus: () => Promise<unknown>}[]} */
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  return tabs.find(({ url }) => new URL(url).pathname === path)?.focus() ?? worker.clients.openWindow(path);
}

worker.addEventListener("install", () => worker.skipWaiting());

// Each push must be shown, or the browser ends the subscription.
worker.addEventListener("push", (/** @type {any} */ event) => {
  const { title, body, path } = event.data.json();
  event.waitUntil(worker.registration.showNotification(title, { body, tag: path, renotify: true, icon: "/static/icons/192.png" }));
});

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(bringForward(event.notification.tag));
});
