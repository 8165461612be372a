/** The table's sounds, synthesised as they are wanted. They are off until the switch is pressed. */

/** @typedef {"dice" | "gear" | "spin" | "horn" | "turn"} Sound */

const KEY = "pacenote.sound";
/** The same sound twice in so few seconds would be only a buzz. */
const APART = 0.15;

const button = document.querySelector("#sound");
/** @type {AudioContext | undefined} */
let audio;
/** @type {Map<Sound, number>} */
const lastPlayed = new Map();

const wanted = () => localStorage.getItem(KEY) === "yes";

/**
 * One voice. Its pitch glides through the frequencies, and noise is filtered to that pitch.
 * @typedef {[wave: OscillatorType | "noise", after: number, seconds: number, volume: number, ...hertz: number[]]} Voice
 * @type {Record<Sound, () => Voice[]>}
 */
const SOUNDS = {
  // Each bounce comes sooner and softer than the last, and no two throws are alike.
  dice: () => [0, 0.11, 0.2, 0.27, 0.32, 0.35].map((after) => ["noise", after, 0.04, 0.9 - 2 * after, 1500 + 1500 * Math.random()]),
  gear: () => [["sawtooth", 0, 0.16, 0.1, 90, 170], ["noise", 0.15, 0.03, 0.4, 600], ["sawtooth", 0.18, 0.3, 0.1, 105, 150]],
  spin: () => [["noise", 0, 0.7, 0.5, 2400, 1900, 2300, 900], ["triangle", 0, 0.65, 0.07, 1150, 980, 1100, 620]],
  horn: () => [0, 0.24].flatMap((after) => [370, 466].map((hertz) => ["square", after, 0.18 + after, 0.05, hertz])),
  turn: () => [["sine", 0, 0.25, 0.25, 660], ["sine", 0.14, 0.45, 0.25, 990]],
};

/** @param {AudioContext} context @param {Voice} voice */
function start(context, [wave, after, seconds, volume, ...hertz]) {
  const [begins, ends] = [context.currentTime + after, context.currentTime + after + seconds];
  const source = wave === "noise" ? noise(context, seconds) : new OscillatorNode(context, { type: wave });
  const filter = new BiquadFilterNode(context, wave === "noise" ? { type: "bandpass", Q: 4 } : { frequency: 1800 });
  const { frequency } = source instanceof OscillatorNode ? source : filter;
  frequency.value = hertz[0] ?? 0;
  hertz.forEach((each, n) => frequency.linearRampToValueAtTime(each, begins + (seconds * n) / Math.max(1, hertz.length - 1)));
  const level = new GainNode(context, { gain: 0 });
  level.gain.setValueAtTime(0, begins).linearRampToValueAtTime(volume, begins + 0.005);
  level.gain.linearRampToValueAtTime(volume * 0.6, begins + seconds * 0.7).linearRampToValueAtTime(0, ends);
  source.connect(filter).connect(level).connect(context.destination);
  source.start(begins);
  source.stop(ends);
}

/** @param {AudioContext} context @param {number} seconds */
function noise(context, seconds) {
  const buffer = context.createBuffer(1, Math.ceil(seconds * context.sampleRate), context.sampleRate);
  const samples = buffer.getChannelData(0);
  samples.set(samples.map(() => 2 * Math.random() - 1));
  return new AudioBufferSourceNode(context, { buffer });
}

/** @param {Sound} sound */
export function play(sound) {
  // What is started while a browser withholds sound would all be heard at once, later.
  if (!wanted() || audio?.state !== "running") return;
  if (audio.currentTime < (lastPlayed.get(sound) ?? -APART) + APART) return;
  lastPlayed.set(sound, audio.currentTime);
  for (const voice of SOUNDS[sound]()) start(audio, voice);
}

/** A browser allows sound only after a tap or a key, and a phone takes it away again when locked. */
async function wake() {
  if (wanted() && "AudioContext" in window) await (audio ??= new AudioContext()).resume();
}

function showSwitch() {
  button?.setAttribute("aria-pressed", String(wanted()));
}

button?.addEventListener("click", async () => {
  localStorage.setItem(KEY, wanted() ? "no" : "yes");
  showSwitch();
  await wake();
  play("turn");
});
for (const gesture of button ? ["click", "keydown"] : []) document.addEventListener(gesture, wake);
addEventListener("storage", showSwitch);
showSwitch();
if (button) wake();
