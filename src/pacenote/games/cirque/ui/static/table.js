/** What Le Grand Cirque adds to the table: a look at any sheet, and handfuls of real dice. */

import { byId, closest } from "/static/dom.js";
import { ask, explain } from "/static/server.js";
import { keep } from "/static/unsent.js";
import { tr } from "/static/words.js";

const table = byId("table");
const dialog = Object.assign(document.createElement("dialog"), { className: "peek", ariaLabel: tr("A pilot's sheet") });
document.body.append(dialog);

/** A position on the analysis board is no step of a table. @param {string} seat @returns {Promise<string>} */
async function sheetOf(seat) {
  const { own, shown, base } = table.dataset;
  if (own) return (await ask(`${own}/sheets/${seat}?step=${shown}`)).text();
  const gesture = { grip: "sheet", figures: { seat: Number(seat) } };
  return (await (await ask(`/position/sketch?${base}&${location.search.slice(1)}`, gesture)).json()).parts.sheet;
}

/** @param {string} seat */
async function peek(seat) {
  try {
    dialog.innerHTML = `${await sheetOf(seat)}<form method="dialog"><button>${tr("Put it back")}</button></form>`;
    if (!dialog.open) dialog.showModal();
  } catch (error) {
    byId("notice").textContent = explain(error);
  }
}

const dice = () => [...(/** @type {NodeListOf<HTMLInputElement>} */ (table.querySelectorAll(".typed-dice input")))];

/** Fill the next empty box, or with no face empty the last one filled. @param {string} face */
function write(face) {
  const box = face ? dice().find(({ value }) => !value) : dice().findLast(({ value }) => value);
  if (box) box.value = face;
  keep(box?.form);
}

function moveOn() {
  (dice().find(({ value }) => !value) ?? byId("enter-roll")).focus({ preventScroll: true });
}

table.addEventListener("click", (event) => {
  const seat = closest(event, "[data-sheet]")?.dataset.sheet;
  if (seat) peek(seat);
  const face = closest(event, "[data-face]")?.dataset.face;
  if (face !== undefined) write(face);
});

dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());

// The faces are typed one after another, wherever the focus is.
document.addEventListener("keydown", (event) => {
  const elsewhere = closest(event, "#drawer, dialog, [data-figures]") || event.ctrlKey || event.metaKey || event.altKey;
  if (elsewhere || !dice().length || !/^([1-6]|Backspace)$/.test(event.key)) return;
  event.preventDefault();
  const face = event.key === "Backspace" ? "" : event.key;
  const box = dice().find((each) => each === event.target && each.value);
  if (box) box.value = face;
  else write(face);
  keep(box?.form);
  moveOn();
});
