/** The editor's board. Its camera stays where it was put while the course changes under it. */

import { Camera } from "../camera.js";
import { byId } from "../dom.js";

/** @typedef {import("../camera.js").Point} Point */
/** @typedef {{key: string, width: number, height: number, ground: string, digest: string, art: string | null}} Art */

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
  show({ key, width, height, ground, digest, art }, focus, newlyPicked) {
    if (art !== null) byId("art").innerHTML = art;
    for (const id of ["art", "overlay"]) byId(id).setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.frame.style.background = ground;
    this.whole ||= key !== this.subjectKey;
    Object.assign(this, { digest, subjectKey: key, subject: focus ? [focus] : [] });
    this.setBoard(width, height);
    this.follow([], { jump: true });
    if (focus && newlyPicked && !this.whole && !this.sees(focus)) this.place(...focus, this.scale);
  }
}
