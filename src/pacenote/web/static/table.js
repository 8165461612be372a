/**
 * The live table. The server marks what can be done, and this only passes it on:
 * `data-plan` sets the plan, `data-move` makes a move and keeps the plan in `data-then`,
 * `data-run` goes on while the server says that it is safe, and `data-why` explains a refusal.
 * `data-ask` asks the co-driver, and keeps the plan. `data-uncover` opens a secret plan at a shared screen.
 * `data-stop` stops the race for the referee, at the step that the screen has got to.
 * A `data-send` form goes, with the plan, to that path or to the game's own route of that name. See also sketch.js.
 */

import { byId, closest } from "./dom.js";
import { justGathered } from "./live.js";
import { ask } from "./server.js";
import { showSketch, watchGestures } from "./sketch.js";
import { announce, botsOnly, catchUp, enqueue, inTheEnd, keepPlan, plans, stage, state, watch } from "./table_frames.js";
import { change, interrupts, moves, press, stopTheRace } from "./table_moves.js";
import { sending } from "./unsent.js";

const WATCH_KEY = "pacenote.watch-bots";

/** @type {{gesture: import("./sketch.js").Gesture, settled: boolean} | null} Not yet sent. */
let latest = null;

stage.root.addEventListener("click", (event) => {
  // The second half of a double click would land on whatever the first put in that place.
  if (event.detail > 1 && closest(event, "[data-move], [data-take-back], :is([data-roll], [data-send]) button:not([type])")) {
    return event.preventDefault();
  }
  if (closest(event, "[data-stop]")) return stopTheRace();
  const control = closest(event, "[data-plan], [data-move], [data-why], [data-take-back], [data-ask]");
  if (control && interrupts(control)) return enqueue(() => press(control, false));
  if (!control || state.moving) return;
  const question = stage.frame?.question;
  if ("anyTime" in control.dataset) state.hurried = true;
  enqueue(() => {
    // An earlier click may have redrawn the panel. After a move, this one is out of date.
    const now = control.isConnected ? control : document.getElementById(control.id);
    if (now && (question === stage.frame?.question || "anyTime" in now.dataset)) return press(now, byId("panel").contains(now));
    return undefined;
  });
});

stage.root.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const { roll, send: route, then } = form.dataset;
  if (roll === undefined && !route) return;
  event.preventDefault();
  const fields = new FormData(form, event.submitter);
  const path = route?.startsWith("/") ? route : route ? `${stage.root.dataset.own}/${route}` : "roll";
  const body = route ? { fields: Object.fromEntries(fields) } : { faces: [...fields.values()] };
  if (state.stopping) return;
  const interrupting = interrupts(form);
  if (state.moving && !interrupting) return;
  const sent = sending(form);
  enqueue(() => {
    if (!form.isConnected && !interrupting) return undefined;
    if (then !== undefined) keepPlan(state.plan, { then: moves(then) });
    return change(path, { ...body, plan: state.plan }, sent);
  });
});

// One request is out at a time, and of the gestures made meanwhile only the last is sent.
watchGestures(stage.camera, (gesture, settled) => {
  if (state.moving) return;
  const due = latest !== null;
  const question = stage.frame?.question;
  latest = { gesture, settled };
  if (due) return;
  enqueue(async () => {
    const wish = latest;
    latest = null;
    if (!wish || question !== stage.frame?.question) return;
    const asked = { version: stage.frame?.version, plan: state.plan, ...wish.gesture };
    const sketch = await inTheEnd(async () => (await ask(`${stage.url}/sketch`, asked)).json());
    keepPlan(sketch.plan);
    showSketch(sketch);
    for (const id of ["overlay", "panel"]) stage.filled.delete(id);
    if (wish.settled && !latest) announce();
  });
});

document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
  const busy = event.ctrlKey || event.metaKey || event.altKey || event.repeat;
  // A field of figures has no use for letters, so there they still press buttons.
  const spare = closest(event, "[data-figures] input") && /^[a-z]$/i.test(event.key);
  if (spare && !busy) event.preventDefault();
  const typing = !spare && closest(event, "#chat, select, input:not([type=radio], [type=checkbox])");
  if (busy || typing || document.querySelector("dialog[open]")) return;
  if (event.key === "Escape") state.hurried = stage.root.ariaBusy === "true";
  const key = event.key.toLowerCase();
  if (state.moving || !/^([a-z1-9]|backspace)$/.test(key)) return;
  const { turn, seat } = stage.frame ?? {};
  enqueue(() => {
    // A key typed ahead was not meant for the next driver.
    if (turn !== stage.frame?.turn || seat !== stage.frame?.seat) return undefined;
    const control = stage.root.querySelector(`[data-key~="${key}"]`);
    return control instanceof HTMLElement ? press(control, false) : undefined;
  });
});

// A fold near the foot of the panel would open out of sight.
stage.root.addEventListener("click", (event) => {
  const fold = closest(event, "#actions summary, #primer summary")?.parentElement;
  if (fold) requestAnimationFrame(() => fold.scrollIntoView({ block: "nearest" }));
});

byId("hurry").onclick = () => {
  state.hurried = true;
};
watch.checked = localStorage.getItem(WATCH_KEY) !== "no";
watch.onchange = () => localStorage.setItem(WATCH_KEY, watch.checked ? "yes" : "no");

// Back may bring this very page to life again, long after its orders were sealed, for the next person.
addEventListener("pagehide", () => {
  if (!stage.frame || !plans.find(stage.frame)?.covered) return;
  for (const id of ["panel", "overlay", "actions", "tips", "spoken"]) byId(id).replaceChildren();
});
addEventListener("pageshow", (event) => event.persisted && location.reload());

enqueue(async () => {
  state.moving = true;
  if (botsOnly || justGathered()) {
    // With nobody to wait for, the bots are far ahead: start from where this tab left off.
    const step = sessionStorage.getItem(stage.url) ?? 0;
    await stage.show(await (await ask(`${stage.url}/replay?step=${step}`)).json(), () => true);
    byId("hurry").hidden = false;
  }
  await inTheEnd(() => catchUp());
});
