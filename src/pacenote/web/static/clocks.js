/** Deadlines in the viewer's own time zone, with the time that is left. */

import { closest, element } from "./dom.js";
import { LOCALE, tr, trN } from "./words.js";

const MINUTE_MS = 60_000;
const LOCAL = new Intl.DateTimeFormat(LOCALE, {
  weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit", timeZoneName: "short",
});

/** The server's time as the page last had it, and how far this device's clock was behind it. */
let told = { now: "", behind: 0 };

/** @param {number} ms */
function span(ms) {
  // Days away, the nearest hour will do. Close to, it must never promise more time than there is.
  const exact = Math.max(Math.floor(ms / MINUTE_MS), 1);
  const minutes = exact < 1440 ? exact : Math.round(exact / 60) * 60;
  const [days, hours] = [Math.floor(minutes / 1440), Math.floor(minutes / 60) % 24];
  const rest = days ? 0 : minutes % 60;
  const parts = [
    days && trN("{n} day", "{n} days", days),
    hours && trN("{n} hour", "{n} hours", hours),
    rest && trN("{n} minute", "{n} minutes", rest),
  ];
  return parts.filter(Boolean).join(" ");
}

/** @param {HTMLElement} left */
function countDown(left) {
  const { now = "", due = "", ends = "" } = left.dataset;
  if (now !== told.now) told = { now, behind: Date.parse(now) - Date.now() };
  const serverTime = Date.now() + told.behind;
  const [toDue, toEnd] = [Date.parse(due) - serverTime, Date.parse(ends) - serverTime];
  left.textContent = toDue > 0 ? tr("in {time}", { time: span(toDue) }) : toEnd > 0 ? tr("Overdue: {time} of grace left", { time: span(toEnd) }) : tr("Time is up");
  left.parentElement?.classList.toggle("overdue", toDue <= 0);
}

function show() {
  for (const time of document.querySelectorAll("time")) {
    if ("local" in time.dataset) time.textContent = LOCAL.format(new Date(time.dateTime));
  }
  for (const left of document.querySelectorAll("[data-due]")) countDown(/** @type {HTMLElement} */ (left));
  for (const zone of document.querySelectorAll("input")) {
    if (zone.name === "zone" && zone !== document.activeElement) zone.value ||= LOCAL.resolvedOptions().timeZone;
  }
}

document.addEventListener("focusin", (event) => {
  if (!closest(event, "[list=zones]") || document.getElementById("zones")) return;
  const zones = Intl.supportedValuesOf("timeZone").map((zone) => new Option(zone));
  document.body.append(element("datalist", { id: "zones" }, ...zones));
});
for (const event of ["refreshed", "visibilitychange"]) document.addEventListener(event, show);
setInterval(show, MINUTE_MS / 4);
show();
