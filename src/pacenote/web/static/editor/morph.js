/** Brings a part of the page up to date in place, so that focus, typing and a click all survive. */

/** @param {HTMLElement} part @param {string} html */
export function morph(part, html) {
  const focused = part.contains(document.activeElement) ? document.activeElement : null;
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  children(part, fresh.content);
  if (focused && focused !== document.activeElement) {
    const heir = document.getElementById(focused.id) ?? part.querySelector(".picked > .heading");
    (heir instanceof HTMLElement ? heir : part).focus({ preventScroll: true });
  }
}

/** @param {Element} old @param {ParentNode} fresh */
function children(old, fresh) {
  const spare = [...old.childNodes];
  const wanted = [...fresh.childNodes].map((node) => {
    const index = spare.findIndex((each) => kind(each) === kind(node));
    const [same] = index < 0 ? [] : spare.splice(index, 1);
    if (same instanceof Element && node instanceof Element) update(same, node);
    else if (same) same.nodeValue = node.nodeValue;
    return same ?? node;
  });
  for (const node of spare) node.remove();
  wanted.forEach((node, index) => {
    const there = old.childNodes[index] ?? null;
    if (there !== node) old.insertBefore(node, there);
  });
}

/** @param {Node} node */
function kind(node) {
  return node instanceof Element ? `${node.nodeName}#${node.id}` : node.nodeName;
}

/** @param {Element} old @param {Element} fresh */
function update(old, fresh) {
  const [input, model] = /** @type {[HTMLInputElement, HTMLInputElement]} */ ([old, fresh]);
  if (input.dataset.typing) return;
  const { value, checked } = model;
  // Whether a `details` is open is the reader's business.
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  children(old, fresh);
  if (!old.matches("[data-set]")) return;
  if (input.value !== value) input.value = value;
  input.checked = checked;
}
