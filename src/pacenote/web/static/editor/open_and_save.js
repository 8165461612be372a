/** Drafts coming in and going out: starting, opening, saving, sharing and racing. */

import { byId, closest, confirmed, element } from "../dom.js";
import { Refusal, ask, explain } from "../server.js";
import { sendDue } from "./copies.js";
import { Draft } from "./drafts.js";
import { editor } from "./editor.js";
import { linkTo, unpacked } from "./links.js";

const { game, root } = editor;
const drafts = /** @type {HTMLDialogElement} */ (byId("drafts"));
const outlets = /** @type {HTMLFormElement} */ (byId("outlets"));
const incoming = /** @type {HTMLInputElement} */ (byId("incoming"));
const link = /** @type {HTMLInputElement} */ (byId("link"));

/** @param {Record<string, string | File>} fields */
async function start(fields, unasked = false) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.set(name, value);
  const { text } = await (await ask(`${root.dataset.url}/start`, form)).json();
  return Draft.begin(game, text, unasked);
}

/** The dialog goes at once, so that keys typed next are for the course and press no button. @param {() => Promise<Draft>} find */
function fromDialog(find) {
  const wasOpen = drafts.open;
  drafts.close();
  byId("panel").focus({ preventScroll: true });
  editor.open(async () => {
    try {
      const draft = await find();
      editor.warn("");
      return draft;
    } catch (problem) {
      byId(wasOpen ? "drafts-notice" : "notice").textContent = explain(problem);
      if (wasOpen) drafts.showModal();
      return null;
    }
  });
}

/** The draft that the address names, or else the last one, or else a copy of a shipped course. */
async function named() {
  const address = new URLSearchParams(location.hash.slice(1));
  const [id, tested] = [address.get("draft"), address.get("tested")];
  const packed = address.get("course") ?? tested;
  if (editor.opened && packed === null && (id === null || id === editor.opened.id)) return null;
  const known = await Draft.list(game);
  const wanted = known.find((each) => each.id === id);
  editor.warn(id && !wanted ? "That draft is not this browser’s. To send one, use Share." : "");
  try {
    if (packed !== null) {
      const text = await unpacked(packed, Number(root.dataset.limit));
      const same = tested && Draft.all(game).find((each) => each.text === text);
      return same || Draft.begin(game, text);
    }
  } catch (problem) {
    editor.warn(explain(problem));
  }
  const last = wanted ?? known[0];
  return last ? Draft.load(game, last) : start({ source: "shipped", course: root.dataset.first ?? "" }, true);
}

/** @param {import("./copies.js").Listed} draft */
function listed(draft) {
  const name = draft.name || "Unnamed";
  const when = new Date(draft.changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const title = [element("strong", {}, name), element("span", { className: "small" }, when)];
  const onclick = () => fromDialog(() => Draft.load(game, draft));
  const row = element("li", {}, element("button", { onclick }, ...title));
  if (draft.id === editor.opened?.id) {
    row.append(element("span", { className: "small" }, "In the editor"));
    return row;
  }
  const remove = element("button", { className: "quiet", ariaLabel: `Delete ${name}` }, "Delete");
  remove.onclick = async () => {
    if (!(await confirmed(`Delete the draft “${name}”, for good?`))) return;
    await Draft.discard(game, draft.id).then(
      () => row.remove(),
      (problem) => (byId("drafts-notice").textContent = explain(problem)),
    );
  };
  row.append(remove);
  return row;
}

byId("open-drafts").onclick = async () => {
  // Those in this browser show at once, and any that only the server has come after them.
  const here = Draft.all(game).map(({ id, kept }) => ({ id, name: kept.name, changed: kept.changed }));
  const list = element("ul", { id: "kept", className: "kept" }, ...here.map(listed));
  byId("kept").replaceWith(list);
  byId("drafts-notice").textContent = "";
  drafts.showModal();
  list.append(...(await Draft.list(game)).filter(({ id }) => !here.some((each) => each.id === id)).map(listed));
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
  editor.whenStill(() => {
    const { file } = editor.draft;
    const href = URL.createObjectURL(file);
    element("a", { href, download: file.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    if (editor.draft.kept.waiting.length && editor.stalled) editor.warn("That file lacks the changes that wait for the server.");
  });

byId("share").onclick = () =>
  editor.whenStill(async () => {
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
      if (onward && editor.draft.unkept) await sendDue();
      if (onward) location.assign(`${onward}#draft=${editor.draft.id}`);
      else location.assign((await ask(post, new FormData(outlets))).url);
    } finally {
      outlets.ariaBusy = "false";
    }
  });
});

addEventListener("beforeunload", (event) => editor.opened?.unkept && event.preventDefault());
addEventListener("hashchange", () => editor.open(named));
// A page that Back has kept alive may hold an older text than the draft now has.
addEventListener("pageshow", (event) => event.persisted && location.reload());
editor.open(named).then(() => Draft.sendOthers(game));
