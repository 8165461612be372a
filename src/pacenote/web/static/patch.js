/**
 * Brings part of a page up to date without replacing what is the same, so that a click under way,
 * the focus, typed text and opened details all survive. What is in a `data-keep` is left to scripts.
 * A `data-set` field takes the server's value, unless it is marked `data-typing`.
 */

/** What people and scripts set, and the server knows nothing of. */
const THEIRS = ["open", "aria-busy"];

/** @param {Element} part @param {string} html */
export function patch(part, html) {
  const wanted = /** @type {Element} */ (part.cloneNode(false));
  wanted.innerHTML = html;
  patchChildren(part, wanted);
}

/** A form with no id goes by the first one in it. @param {Node} node */
function named(node) {
  if (!(node instanceof Element)) return "";
  return (node.matches("form:not([id])") ? node.querySelector("[id]") : node)?.getAttribute("id") ?? "";
}

/** Nodes of one kind may stand for each other. @param {Node} node */
const kind = (node) => `${node.nodeName}#${named(node)}`;

/** What is passed in the search for a node's match is lost, so it must matter no more. @param {Node} node @param {Node} passed */
function outranks(node, passed) {
  return node instanceof Element && (named(node) || !named(passed));
}

/** @param {Element} part @param {Element} wanted */
function patchChildren(part, wanted) {
  const kinds = new Set([...wanted.childNodes].map(kind));
  for (const node of [...part.childNodes]) if (!kinds.has(kind(node))) node.remove();
  let next = part.firstChild;
  for (const node of [...wanted.childNodes]) {
    let match = next;
    while (match && kind(match) !== kind(node) && outranks(node, match)) match = match.nextSibling;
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
  if (element.hasAttribute("data-typing")) return;
  const { value: typed, checked } = /** @type {HTMLInputElement} */ (wanted);
  for (const name of new Set([...element.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (THEIRS.includes(name) || value === element.getAttribute(name)) continue;
    if (value === null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
  patchChildren(element, wanted);
  if (!element.hasAttribute("data-set")) return;
  const field = /** @type {HTMLInputElement} */ (element);
  if (field.value !== typed) field.value = typed;
  field.checked = checked;
}
