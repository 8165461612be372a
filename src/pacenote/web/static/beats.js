/** Plays the server's account of what happened: dice roll, cars drive, lines are called. */

import { byId, element, reducedMotion, tween } from "./dom.js";
import { play } from "./sound.js";

/**
 * @typedef {import("./camera.js").Point} Point
 * @typedef {[number, number, number]} Pose
 * @typedef {object} Beat
 * @property {"say" | "banner" | "dice" | "drive" | "spin" | "steer" | "slide"} kind
 * @property {string} [text]
 * @property {string} [html]
 * @property {string} [piece]
 * @property {Point[]} [points]
 * @property {Pose[]} [poses]
 * @property {number} [haste]
 * @property {boolean} [jump]
 * @property {boolean} [together]
 * @property {import("./sound.js").Sound} [sound]
 */

const SPOKEN_LINES = 12;
const FRAME_MS = 16;

/** @param {string} text For screen readers, which hear each line once. */
export function speak(text) {
  const spoken = byId("spoken");
  spoken.append(element("p", {}, text));
  while (spoken.children.length > SPOKEN_LINES) spoken.firstChild?.remove();
}

/**
 * @param {Beat[]} beats
 * @param {import("./camera.js").Camera} camera
 * @param {() => boolean} hurried
 */
export async function playBeats(beats, camera, hurried) {
  const still = () => hurried() || reducedMotion();
  /** @type {Promise<void>[]} */
  const underWay = [];
  /** @type {Map<SVGElement, Promise<void>>} A piece makes one journey after another. */
  const journeys = new Map();
  for (const [index, beat] of beats.entries()) {
    const piece = document.querySelector(`[data-piece="${beat.piece}"]`);
    const haste = beat.haste ?? 1;
    /** Time to read is not motion. @param {number} ms */
    const pause = (ms) => tween(ms / haste, () => {}, () => hurried() || ms / haste < FRAME_MS);
    const sound = beat.sound ?? (beat.kind === "dice" || beat.kind === "spin" ? beat.kind : null);
    if (sound && !hurried()) play(sound);
    if (beat.kind === "say") {
      byId("caption").textContent = beat.text ?? "";
      speak(beat.text ?? "");
      if (beat.together) continue;
      // A line that the animation has just shown needs no time to be read.
      if (beats[index - 1]?.kind !== "drive") await pause(550);
      else if (reducedMotion()) await pause(300);
    } else if (beat.kind === "banner") {
      byId("banner").textContent = beat.text ?? "";
      await pause(1700);
      byId("banner").textContent = "";
    } else if (beat.kind === "dice") {
      byId("dice").style.setProperty("--haste", String(haste));
      byId("dice").innerHTML = beat.html ?? "";
      await pause(520);
    } else if (piece instanceof SVGElement && beat.poses) {
      if (!hurried() && !beat.together) camera.keepInSight(beat.poses.map(([x, y]) => [x, y]));
      const poses = beat.kind === "steer" ? cornered(beat.poses) : beat.poses;
      const journey = Promise.resolve(journeys.get(piece)).then(() => travel(piece, poses, haste, still));
      journeys.set(piece, journey);
      if (!beat.together) await journey;
    } else if (piece instanceof SVGElement) {
      const points = beat.points ?? [];
      if (points.length && !beat.together) camera.follow(points.slice(-1));
      const moving = beat.kind === "drive" ? drive(piece, points, !!beat.jump, still) : spin(piece, still);
      if (beat.together) underWay.push(moving);
      else await Promise.all([moving, ...underWay.splice(0)]);
    }
  }
  await Promise.all([...underWay, ...journeys.values()]);
}

/** @type {(from: number, to: number) => number} The shorter way round, in degrees. */
const turnBetween = (from, to) => ((((to - from) % 360) + 540) % 360) - 180;

/** Each place is reached on the old heading, and only then is the turn made. @type {(poses: Pose[]) => Pose[]} */
const cornered = (poses) => poses.flatMap((each, n) => [[each[0], each[1], (poses[n - 1] ?? each)[2]], each]);

/** @type {(piece: SVGElement, poses: Pose[], haste: number, still: () => boolean) => Promise<void>} */
async function travel(piece, poses, haste, still) {
  let total = 0;
  const legs = poses.map((to, n) => {
    const from = poses[n - 1] ?? to;
    const turn = turnBetween(from[2], to[2]);
    const ms = 1 + Math.hypot(to[0] - from[0], to[1] - from[1]) * 2.4 + Math.abs(turn) * 4;
    total += ms;
    return { from, to, turn, ms, ends: total };
  });
  await tween(
    Math.min(120 + total, 1400) / haste,
    (done) => {
      const now = total * done * done * (3 - 2 * done);
      const leg = legs.find(({ ends }) => ends >= now);
      if (!leg) return;
      const [[x, y, heading], [toX, toY]] = [leg.from, leg.to];
      const part = 1 - (leg.ends - now) / leg.ms;
      pose(piece, x + (toX - x) * part, y + (toY - y) * part, heading + leg.turn * part);
    },
    still,
  );
}

/** @type {(piece: SVGElement, still: () => boolean) => Promise<void>} */
function spin(piece, still) {
  const { x, y, heading } = poseOf(piece);
  return tween(700, (done) => pose(piece, x, y, heading + 540 * done * (2 - done)), still);
}

/** @param {SVGElement} piece */
function poseOf(piece) {
  const numbers = piece.getAttribute("transform")?.match(/-?[\d.]+/g) ?? [];
  const [x = 0, y = 0, heading = 0] = numbers.map(Number);
  return { x, y, heading };
}

/** @type {(piece: SVGElement, x: number, y: number, heading: number, size?: number) => void} */
function pose(piece, x, y, heading, size = 1) {
  const [left, top, angle] = [x, y, heading].map((number) => number.toFixed(2));
  piece.setAttribute("transform", `translate(${left} ${top}) rotate(${angle}) scale(${size})`);
}

/** @type {(piece: SVGElement, points: Point[], jump: boolean, still: () => boolean) => Promise<void>} */
async function drive(piece, points, jump, still) {
  let { x, y, heading } = poseOf(piece);
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  // From where it stands, which may be a lane or a verge rather than the middle of its space.
  const ahead = points.slice(Math.max(1, Math.min(3, Math.floor(points.length / 3))));
  path.setAttribute("d", `M${x} ${y}${ahead.map((point) => `L${point}`).join("")}`);
  const length = path.getTotalLength();
  if (length < 1) return;
  await tween(
    Math.min(120 + length * 2.2, 1400),
    (done) => {
      const here = path.getPointAtLength(length * done);
      const from = path.getPointAtLength(Math.max(0, length * done - 8));
      const to = path.getPointAtLength(Math.min(length, length * done + 8));
      const wanted = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
      const turn = turnBetween(heading, wanted);
      heading += done < 1 ? turn * 0.4 : turn;
      pose(piece, here.x, here.y, heading, jump ? 1 + 0.55 * Math.sin(Math.PI * done) : 1);
    },
    still,
  );
}
