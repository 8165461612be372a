/** Keeps the screen on. A browser drops the lock when its page is hidden, so it is taken again on coming back. */

let wanted = false;
/** @type {WakeLockSentinel | undefined} */
let lock;
let settled = Promise.resolve();

/** One change at a time, so that two requests cannot leave a lock that nobody releases. */
function settle() {
  settled = settled
    .then(async () => {
      if (!wanted) await lock?.release();
      else if (!document.hidden && (lock?.released ?? true)) lock = await navigator.wakeLock?.request("screen");
    })
    .catch(() => {}); // A low battery may refuse, and the race goes on.
}

/** @param {boolean} on */
export function keepAwake(on) {
  wanted = on;
  settle();
}

document.addEventListener("visibilitychange", settle);
// Safari may grant it only after a touch.
addEventListener("pointerup", settle);
