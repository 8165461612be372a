/** Pans and zooms the board, by mouse, touch and keys, and follows the car. */

import { byId, reducedMotion, tween } from "./dom.js";

/** @typedef {[number, number]} Point */
/** @typedef {{key: string, width: number, height: number, ground: string, art: string | null}} Art */

const MOST_ZOOM = 3;
const DRAG_PIXELS = 6;

export class Camera {
  frame = byId("board");
  world = byId("world");
  /** The board's size, and the point of it that is in the middle of the frame. */
  width = 1;
  height = 1;
  x = 0;
  y = 0;
  scale = 1;
  /** The zoom that the player chose, which following the car then respects. */
  chosen = 0;
  /** @type {Point[]} */
  subject = [];
  /** Counts moves, so that a new one cancels a glide. */
  moves = 0;
  /** @type {Map<number, Point>} */
  pointers = new Map();
  dragged = 0;
  /** Whether the board's edge may come as far as the middle of the frame. */
  loose = false;

  constructor() {
    const frame = this.frame;
    frame.addEventListener("pointerdown", (event) => {
      if (!this.pointers.size) this.dragged = 0;
      this.pointers.set(event.pointerId, [event.clientX, event.clientY]);
    });
    addEventListener("pointermove", (event) => this.drag(event));
    for (const end of /** @type {const} */ (["pointerup", "pointercancel"])) {
      addEventListener(end, (event) => {
        this.pointers.delete(event.pointerId);
        frame.classList.remove("dragging");
      });
    }
    // The click that ends a drag must not choose the space under it.
    frame.addEventListener("click", (e) => this.dragged > DRAG_PIXELS && e.stopPropagation(), true);
    frame.addEventListener("wheel", (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      this.zoom(Math.exp(-pixels / 500), [event.clientX, event.clientY]);
    });
    frame.addEventListener("keydown", (event) => this.key(event));
    byId("zoom-in").onclick = () => this.zoom(1.35);
    byId("zoom-out").onclick = () => this.zoom(1 / 1.35);
    byId("zoom-all").onclick = () => this.showAll();
    byId("zoom-car").onclick = () => {
      this.chosen = 0;
      this.follow(this.subject, { recentre: true });
    };
    new ResizeObserver(() => this.follow(this.subject, { jump: true })).observe(frame);
  }

  /** @param {Art} board Its `art` is null if the page has that already. */
  setBoard({ width, height, ground, art }) {
    if (art !== null) byId("art").innerHTML = art;
    for (const id of ["art", "overlay"]) byId(id).setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.frame.style.background = ground;
    Object.assign(this, { width, height });
  }

  get leastZoom() {
    return Math.min(this.frame.clientWidth / this.width, this.frame.clientHeight / this.height, 1);
  }

  /** @param {number} x @param {number} y @param {number} scale */
  place(x, y, scale) {
    const { clientWidth, clientHeight } = this.frame;
    this.scale = Math.min(Math.max(scale, this.leastZoom), MOST_ZOOM);
    /** @type {(at: number, size: number, room: number, hidden: number) => number} */
    const within = (at, size, room, hidden) => {
      const half = this.loose ? 0 : room / 2 / this.scale;
      if (this.scale <= this.leastZoom) return size / 2;
      // The board's edge may come out from under the standings.
      const [one, other] = [half - hidden / this.scale, size - half];
      return Math.min(Math.max(at, Math.min(one, other)), Math.max(one, other));
    };
    const [[across], [, down]] = this.roomsLeft();
    this.x = within(x, this.width, clientWidth, across);
    this.y = within(y, this.height, clientHeight, down);
    const left = clientWidth / 2 - this.x * this.scale;
    const top = clientHeight / 2 - this.y * this.scale;
    // Sized rather than scaled, so that the browser redraws it sharp.
    this.world.style.width = `${this.width * this.scale}px`;
    this.world.style.height = `${this.height * this.scale}px`;
    // Handles and labels undo the zoom, to stay a finger's size.
    byId("overlay").style.setProperty("--zoom", String(this.scale));
    this.world.style.transform = `translate(${Math.round(left)}px, ${Math.round(top)}px)`;
  }

  /**
   * Bring these points into sight, the first above all. If they are, stay still.
   * @param {Point[]} points
   * @param {{jump?: boolean, recentre?: boolean}} how
   */
  follow(points, { jump = false, recentre = false } = {}) {
    const overview = !this.subject.length;
    this.subject = points;
    if (!points[0]) return this.showAll();
    if (!jump && !recentre && !overview && points.every((point) => this.sees(point))) return;
    const xs = points.map(([x]) => x);
    const ys = points.map(([, y]) => y);
    const [left, right] = [Math.min(...xs), Math.max(...xs)];
    const [top, bottom] = [Math.min(...ys), Math.max(...ys)];
    const { clientWidth, clientHeight } = this.frame;
    const natural = clientWidth < 600 ? 0.75 : 1.15;
    /** @type {(hidden: Point) => number} */
    const zoomBeside = ([across, down]) =>
      Math.min(
        (clientWidth - across) / (right - left + 110),
        (clientHeight - down) / (bottom - top + 130),
      );
    const [beside, below] = this.roomsLeft();
    const hidden = zoomBeside(beside) >= zoomBeside(below) ? beside : below;
    const fits = zoomBeside(hidden);
    // In coarse steps, since each new zoom redraws the whole board.
    const scale = this.chosen || natural * Math.min(1, Math.floor((fits / natural) * 6) / 6 || 0.2);
    const centre = fits >= scale ? [(left + right) / 2, (top + bottom) / 2] : points[0];
    const [x = 0, y = 0] = centre.map((at, axis) => at - (hidden[axis] ?? 0) / 2 / scale);
    const [fromX, fromY, move] = [this.x, this.y, ++this.moves];
    tween(
      450,
      (done) => {
        const eased = done * (2 - done);
        if (move !== this.moves) return;
        this.place(fromX + (x - fromX) * eased, fromY + (y - fromY) * eased, scale);
      },
      () => jump || reducedMotion() || move !== this.moves,
    );
  }

  /** Follow only if need be, and then without losing what was being followed. @param {Point[]} points */
  keepInSight(points) {
    if (!points.every((point) => this.sees(point))) this.follow([...points, ...this.subject]);
  }

  /**
   * Where the standings lie over the board, the pixels to give up at the left, or else at the top.
   * @returns {[Point, Point]}
   */
  roomsLeft() {
    const frame = this.frame.getBoundingClientRect();
    const box = byId("standings").getBoundingClientRect();
    const over = box.bottom > frame.top + 1 && box.right > frame.left + 1;
    return [
      [over ? box.right - frame.left : 0, 0],
      [0, over ? box.bottom - frame.top : 0],
    ];
  }

  /** @param {Point} point */
  sees([x, y]) {
    const frame = this.frame.getBoundingClientRect();
    const left = frame.left + frame.width / 2 + (x - this.x) * this.scale;
    const top = frame.top + frame.height / 2 + (y - this.y) * this.scale;
    /** @type {(box: DOMRect, margin: number) => boolean} */
    const inside = (box, margin) =>
      left > box.left + margin &&
      left < box.right - margin &&
      top > box.top + margin &&
      top < box.bottom - margin;
    const margin = Math.min(frame.width, frame.height) * 0.12;
    return inside(frame, margin) && !inside(byId("standings").getBoundingClientRect(), -25);
  }

  /** @param {MouseEvent} event @returns {Point} The place on the board that is pointed at. */
  pointAt(event) {
    const box = this.world.getBoundingClientRect();
    return [(event.clientX - box.left) / this.scale, (event.clientY - box.top) / this.scale];
  }

  holdStill() {
    this.moves++;
  }

  showAll() {
    this.moves++;
    this.chosen = this.subject.length ? this.leastZoom : 0;
    this.place(this.x, this.y, 0);
  }

  /** @param {number} factor @param {Point} [at] The screen point that stays put. */
  zoom(factor, at) {
    const box = this.frame.getBoundingClientRect();
    const dx = at ? at[0] - box.left - box.width / 2 : 0;
    const dy = at ? at[1] - box.top - box.height / 2 : 0;
    const scale = Math.min(Math.max(this.scale * factor, this.leastZoom), MOST_ZOOM);
    const shift = 1 / this.scale - 1 / scale;
    this.moves++;
    this.chosen = scale;
    this.place(this.x + dx * shift, this.y + dy * shift, scale);
  }

  /** @param {number} dx @param {number} dy In pixels. */
  pan(dx, dy) {
    this.moves++;
    this.place(this.x - dx / this.scale, this.y - dy / this.scale, this.scale);
  }

  /** @param {PointerEvent} event */
  drag(event) {
    const last = this.pointers.get(event.pointerId);
    if (!last) return;
    /** @type {Point} */
    const now = [event.clientX, event.clientY];
    this.pointers.set(event.pointerId, now);
    this.dragged += Math.hypot(now[0] - last[0], now[1] - last[1]);
    if (this.dragged <= DRAG_PIXELS) return;
    this.frame.classList.add("dragging");
    const other = [...this.pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) return this.pan(now[0] - last[0], now[1] - last[1]);
    /** @type {(point: Point) => number} */
    const spread = ([x, y]) => Math.hypot(x - other[0], y - other[1]) || 1;
    this.zoom(spread(now) / spread(last), other);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    /** @type {Record<string, () => void>} */
    const keys = {
      ArrowLeft: () => this.pan(80, 0),
      ArrowRight: () => this.pan(-80, 0),
      ArrowUp: () => this.pan(0, 80),
      ArrowDown: () => this.pan(0, -80),
      "+": () => this.zoom(1.35),
      "=": () => this.zoom(1.35),
      "-": () => this.zoom(1 / 1.35),
      0: () => this.showAll(),
    };
    const act = event.ctrlKey || event.metaKey || event.altKey ? undefined : keys[event.key];
    if (!act) return;
    event.preventDefault();
    act();
  }
}
