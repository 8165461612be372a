/** The service worker through which a phone shows notifications. A tap leads to the table in the tag. */

const worker = /** @type {any} The page's types do not describe a worker. */ (self);

/** @param {string} path */
async function bringForward(path) {
  /** @type {{url: string, focus: () => Promise<unknown>}[]} */
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  return tabs.find(({ url }) => new URL(url).pathname === path)?.focus() ?? worker.clients.openWindow(path);
}

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(bringForward(event.notification.tag));
});
