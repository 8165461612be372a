/** The file's text, with its lines numbered and the faulty ones marked. */

import { byId } from "../dom.js";

export const area = /** @type {HTMLTextAreaElement} */ (byId("text"));
const gutter = byId("gutter");

/** @param {string} text @param {number[]} faulty */
export function showSource(text, faulty) {
  if (area.value !== text) area.value = text;
  const marks = area.value.split("\n").map((_, index) => {
    if (!faulty.includes(index + 1)) return `${index + 1}\n`;
    return `<mark>▶${index + 1}</mark>\n`;
  });
  gutter.innerHTML = `${marks.join("")}\n\n`;
  gutter.scrollTop = area.scrollTop;
}

/** @param {number} line From 1. */
export function scrollToLine(line) {
  const height = parseFloat(getComputedStyle(area).lineHeight);
  area.scrollTop = (line - 1) * height - area.clientHeight / 3;
}

/** Put the caret there, selecting nothing, which the next key would wipe out. @param {number} line */
export function goToLine(line) {
  const before = area.value.split("\n").slice(0, line - 1);
  const offset = before.reduce((sum, each) => sum + each.length + 1, 0);
  area.focus();
  area.setSelectionRange(offset, offset);
  scrollToLine(line);
}

area.addEventListener("scroll", () => (gutter.scrollTop = area.scrollTop));
