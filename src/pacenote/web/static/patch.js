/**
 * Brings part of a page up to date without replacing what is the same, so that a click under way,
 * the focus, typed text and opened details all survive. What is in a `data-keep` is left to scripts.
 */

/** What people and scripts set, and the server knows nothing of. */
const THEIRS = ["open", "aria-busy"];

/** @param {Element} part @param {string} html */
export function patch(part, html) {
  const wanted = /** @type {Element} */ (part.cloneNode(false));
  wanted.innerHTML = html;
  patchChildren(part, wanted);
}

/** Nodes of one kind may stand for each other. A form with no id goes by the first one in it. @param {Node} node */
function kind(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const named = node.matches("form:not([id])") ? node.querySelector("[id]") : node;
  return `${node.nodeName}#${named?.getAttribute("id")}`;
}

/** @param {Element} part @param {Element} wanted */
function patchChildren(part, wanted) {
  const kinds = new Set([...wanted.childNodes].map(kind));
  for (const node of [...part.childNodes]) if (!kinds.has(kind(node))) node.remove();
  let next = part.firstChild;
  for (const node of [...wanted.childNodes]) {
    let match = next;
    // White space must not be sought past an element, which would then be lost.
    while (match && node instanceof Element && kind(match) !== kind(node)) match = match.nextSibling;
    if (!match || kind(match) !== kind(node)) {
      part.insertBefore(node, next);
      continue;
    }
    while (next !== match) {
      const passed = next;
      next = next?.nextSibling ?? null;
      passed?.remove();
    }
    next = match.nextSibling;
    if (match instanceof Element && node instanceof Element) patchElement(match, node);
    else if (match.nodeValue !== node.nodeValue) match.nodeValue = node.nodeValue;
  }
  while (next?.nextSibling) next.nextSibling.remove();
  next?.remove();
}

/** @param {Element} element @param {Element} wanted */
function patchElement(element, wanted) {
  if (element.hasAttribute("data-keep") && wanted.hasAttribute("data-keep")) return;
  for (const name of new Set([...element.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (THEIRS.includes(name) || value === element.getAttribute(name)) continue;
    if (value === null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
  patchChildren(element, wanted);
}
