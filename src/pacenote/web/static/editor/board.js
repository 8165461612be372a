/** The editor's board. Its camera stays where it was put while the course changes under it. */

import { Camera } from "../camera.js";

/** @typedef {import("../camera.js").Point} Point */
/** @typedef {import("../camera.js").Art & {digest: string}} Art */

export class Board extends Camera {
  whole = true;
  digest = "";
  /** @type {string | null} */
  subjectKey = null;

  /** @param {number} x @param {number} y @param {number} scale */
  place(x, y, scale) {
    super.place(x, y, scale);
    this.whole = this.scale <= this.leastZoom;
  }

  /** @param {Point[]} points @param {{jump?: boolean, recentre?: boolean}} how */
  follow(points, how = {}) {
    if (how.jump) this.place(this.x, this.y, this.whole ? 0 : this.scale);
    else super.follow(points, how);
  }

  /** @param {Art} art @param {Point | null} focus @param {boolean} newlyPicked */
  show(art, focus, newlyPicked) {
    this.whole ||= art.key !== this.subjectKey;
    Object.assign(this, { digest: art.digest, subjectKey: art.key, subject: focus ? [focus] : [] });
    this.setBoard(art);
    this.follow([], { jump: true });
    if (focus && newlyPicked && !this.whole && !this.sees(focus)) this.place(...focus, this.scale);
  }
}
