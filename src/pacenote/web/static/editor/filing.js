/** Drafts coming in and going out: starting, opening, saving, sharing and racing. */

import { byId, closest, confirmed } from "../dom.js";
import { Refusal, ask, explain } from "../server.js";
import { Draft } from "./drafts.js";
import { editor } from "./editor.js";
import { linkTo, unpacked } from "./links.js";

const { game, root } = editor;
const drafts = /** @type {HTMLDialogElement} */ (byId("drafts"));
const outlets = /** @type {HTMLFormElement} */ (byId("outlets"));
const incoming = /** @type {HTMLInputElement} */ (byId("incoming"));
const link = /** @type {HTMLInputElement} */ (byId("link"));

/** @param {Record<string, string | File>} fields */
async function start(fields) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.set(name, value);
  const { text } = await (await ask(`${root.dataset.url}/start`, form)).json();
  await editor.open(Draft.begin(game, text));
}

/** @param {() => Promise<void>} task */
function fromDialog(task) {
  editor.inTurn(async () => {
    try {
      await task();
      drafts.close();
    } catch (problem) {
      byId(drafts.open ? "drafts-notice" : "notice").textContent = explain(problem);
    }
  });
}

/** Open what the address names, or else the last draft, or else a copy of a shipped course. */
async function arrive() {
  const named = new URLSearchParams(location.hash.slice(1));
  const [packed, id] = [named.get("course"), named.get("draft")];
  if (editor.opened && packed === null && (id === null || id === editor.opened.id)) return;
  let [draft, trouble] = [Draft.find(game, id ?? ""), ""];
  if (id && !draft) trouble = "That draft is not in this browser. To send one, use Share.";
  try {
    if (packed !== null) draft = Draft.begin(game, await unpacked(packed, Number(root.dataset.limit)));
  } catch (problem) {
    trouble = explain(problem);
  }
  draft ??= Draft.all(game)[0] ?? null;
  await (draft ? editor.open(draft) : start({ source: "shipped", course: root.dataset.first ?? "" }));
  editor.warn(trouble);
}

/** @param {string} tag @param {object} properties @param {(Node | string)[]} children */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {Draft} draft */
function listed(draft) {
  const name = draft.kept.name || "Unnamed";
  const when = new Date(draft.kept.changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const title = [element("strong", {}, name), element("span", { className: "small" }, when)];
  const onclick = () => fromDialog(() => editor.open(Draft.find(game, draft.id) ?? draft));
  const row = element("li", {}, element("button", { onclick }, ...title));
  if (draft.id === editor.opened?.id) {
    row.append(element("span", { className: "small" }, "In the editor"));
    return row;
  }
  const remove = element("button", { className: "quiet", ariaLabel: `Delete ${name}` }, "Delete");
  remove.onclick = async () => {
    if (!(await confirmed(`Delete the draft “${name}”, for good?`))) return;
    draft.discard();
    row.remove();
  };
  row.append(remove);
  return row;
}

byId("open-drafts").onclick = () => {
  byId("kept").replaceChildren(...Draft.all(game).map(listed));
  byId("drafts-notice").textContent = "";
  drafts.showModal();
};

drafts.addEventListener("click", (event) => {
  const { start: source, course = "" } = closest(event, "[data-start]")?.dataset ?? {};
  if (source) fromDialog(() => start({ source, course }));
});

byId("choose-file").onclick = () => incoming.click();
incoming.onchange = () => {
  const file = incoming.files?.[0];
  if (file) fromDialog(() => start({ source: "file", file }).finally(() => (incoming.value = "")));
};

addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  fromDialog(() => start({ source: "file", file }));
});

byId("save").onclick = () =>
  editor.inTurn(() => {
    const { file } = editor.draft;
    const href = URL.createObjectURL(file);
    element("a", { href, download: file.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });

byId("share").onclick = () =>
  editor.inTurn(async () => {
    link.value = await linkTo(editor.draft.text, link.dataset.page ?? "");
    byId("copied").textContent = "";
    /** @type {HTMLDialogElement} */ (byId("sharing")).showModal();
    link.select();
  });

byId("copy-link").onclick = async () => {
  link.select();
  // The clipboard is closed to a page that came over plain HTTP from another machine.
  const copied = await navigator.clipboard?.writeText(link.value).then(() => true, () => false);
  byId("copied").textContent = copied ? "Copied." : "It is selected: copy it from the box.";
};

outlets.addEventListener("click", (event) => {
  const button = closest(event, "button");
  if (!button || outlets.ariaBusy === "true") return;
  outlets.ariaBusy = "true";
  editor.inTurn(async () => {
    try {
      await editor.refresh();
      if (!editor.sound) throw new Refusal("Mend the faults first. Save and Share work as it is.", 0);
      editor.draft.fill(/** @type {HTMLInputElement} */ (byId("outgoing")));
      const { onward, post = outlets.action } = button.dataset;
      if (onward && editor.draft.unkept) return;
      if (onward) location.assign(`${onward}#draft=${editor.draft.id}`);
      else location.assign((await ask(post, new FormData(outlets))).url);
    } finally {
      outlets.ariaBusy = "false";
    }
  });
});

addEventListener("beforeunload", (event) => editor.opened?.unkept && event.preventDefault());
addEventListener("hashchange", () => editor.inTurn(arrive));
editor.inTurn(arrive);
