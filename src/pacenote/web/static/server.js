/** Requests to this server, with its refusals turned into messages. */

import { sleep } from "./dom.js";
import { tr } from "./words.js";

const RETRY_MS = 1000;
/** No answer, too many requests, or a proxy or a database that is not ready. */
const PASSING = [0, 429, 502, 503, 504];

export const UNREACHABLE = tr("The server cannot be reached.");

export class Refusal extends Error {
  /** @param {string} message @param {number} status 0 if the server did not answer. */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * @param {string} url
 * @param {FormData | object} [body] Makes it a POST.
 * @param {RequestInit} [settings]
 * @returns {Promise<Response>}
 */
export async function ask(url, body, settings) {
  /** @type {RequestInit} */
  let request = { headers: { Accept: "application/json" } };
  if (body instanceof FormData) request = { ...request, method: "POST", body };
  else if (body) {
    const headers = { Accept: "application/json", "Content-Type": "application/json" };
    request = { method: "POST", headers, body: JSON.stringify(body) };
  }
  const response = await fetch(url, { ...request, ...settings }).catch(() => {
    const sentFile = body instanceof FormData && /** @type {File} */ (body.get("file"))?.name;
    // A browser will not send a file that has been edited since it was chosen.
    const cure = sentFile ? tr("If you have edited the file, choose it again.") : tr("Is it still running?");
    throw new Refusal(`${UNREACHABLE} ${cure}`, 0);
  });
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({}));
  const fallback =
    response.status === 413
      ? tr("The file is over the size limit. Use a smaller one.")
      : tr("The server refused ({status}).", { status: response.status });
  throw new Refusal(problem.error ?? fallback, response.status);
}

/**
 * Try until the server answers. It must be a request that can safely be made twice.
 * @template T
 * @param {() => Promise<T>} request
 * @param {(problem: Refusal) => unknown} meanwhile Told of each failure.
 */
export async function patiently(request, meanwhile) {
  for (;;) {
    try {
      return await request();
    } catch (problem) {
      if (!(problem instanceof Refusal && PASSING.includes(problem.status))) throw problem;
      meanwhile(problem);
      await sleep(RETRY_MS);
    }
  }
}

/** @param {unknown} error */
export function explain(error) {
  if (error instanceof Refusal) return error.message;
  throw error;
}
