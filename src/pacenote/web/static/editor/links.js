/** A course in a link's fragment, which no server or log ever sees. */

import { Refusal } from "../server.js";

/** Mail and chat programs cut links that are much longer. */
const LONGEST = 8000;

/** @param {string} text @param {string} page The editor's address, as others reach it. */
export async function linkTo(text, page) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const packed = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const safe = packed.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const link = `${page}#course=${safe}`;
  if (link.length <= LONGEST) return link;
  throw new Refusal("This course is too long for a link. Save it, and send the file.", 0);
}

/** @param {string} packed @param {number} limit In bytes. */
export async function unpacked(packed, limit) {
  let size = 0;
  const counted = new TransformStream({
    transform(chunk, onward) {
      size += chunk.length;
      if (size > limit) onward.error();
      else onward.enqueue(chunk);
    },
  });
  try {
    const plain = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
    const stream = new Blob([Uint8Array.from(plain, (letter) => letter.charCodeAt(0))]).stream();
    const whole = stream.pipeThrough(new DecompressionStream("deflate")).pipeThrough(counted);
    return await new Response(whole).text();
  } catch {
    const problem = size > limit ? "is over the size limit" : "has been cut short or altered";
    throw new Refusal(`The course in that link ${problem}. Ask for the file instead.`, 0);
  }
}
