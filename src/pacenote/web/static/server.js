/** Requests to this server, with its refusals turned into messages. */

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
 * @returns {Promise<Response>}
 */
export async function ask(url, body) {
  /** @type {RequestInit} */
  let request = { headers: { Accept: "application/json" } };
  if (body instanceof FormData) request = { ...request, method: "POST", body };
  else if (body) {
    const headers = { Accept: "application/json", "Content-Type": "application/json" };
    request = { method: "POST", headers, body: JSON.stringify(body) };
  }
  const response = await fetch(url, request).catch(() => {
    const sentFile = body instanceof FormData && /** @type {File} */ (body.get("file"))?.name;
    // A browser will not send a file that has been edited since it was chosen.
    const cure = sentFile ? "If you have edited the file, choose it again." : "Is it still running?";
    throw new Refusal(`The server cannot be reached. ${cure}`, 0);
  });
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({}));
  const fallback =
    response.status === 413
      ? "The file is over the size limit. Use a smaller one."
      : `The server refused (${response.status}).`;
  throw new Refusal(problem.error ?? fallback, response.status);
}

/** @param {unknown} error */
export function explain(error) {
  if (error instanceof Refusal) return error.message;
  throw error;
}
