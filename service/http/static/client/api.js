// Requests to the public API.

import { language, say } from "../kit/words.js";
import { noteServerTime } from "./time.js";

const TRIES = 4;
const PATIENCE_MS = 60_000;

/** A refusal by the server, or with `status` 0, no answer at all. */
export class Problem extends Error {
  constructor({ status, code, detail, errors }) {
    super(detail.charAt(0).toUpperCase() + detail.slice(1));
    Object.assign(this, { status, code, errors });
  }

  /** Whether asking again might do better. */
  get passing() {
    return this.status === 0 || this.status === 429 || (this.status >= 500 && this.status !== 501);
  }
}

export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** One request, with words in the page's language. It gives the response, or throws a `Problem`. */
export async function send(path, { token, query = {}, headers = {}, ...init } = {}) {
  const url = new URL(path, location.origin);
  for (const [name, value] of Object.entries({ text: language, ...query })) {
    if (value != null) url.searchParams.set(name, value);
  }
  const sentAt = Date.now();
  const response = await fetch(url, {
    // A browser makes a request wait behind a cacheable one for the same address, such as another tab's stream.
    cache: "no-store",
    signal: AbortSignal.timeout(PATIENCE_MS),
    headers: token ? { ...headers, Authorization: `Bearer ${token}` } : headers,
    ...init,
  }).catch(unreachable);
  noteServerTime(response, sentAt);
  if (response.ok) return response;
  const problem = await response.json().catch(() => null);
  throw new Problem({ detail: `HTTP ${response.status}`, ...problem, status: response.status });
}

export function get(path, options) {
  return persistently(path, options);
}

/** Post JSON or a file. Every try carries the same idempotency key, so a lost answer never plays twice. */
export function post(path, content = {}, { headers, ...options } = {}) {
  const isFile = content instanceof Blob;
  const key = [...crypto.getRandomValues(new Uint32Array(5))].map((part) => part.toString(36)).join("-");
  return persistently(path, {
    method: "POST",
    body: isFile ? content : JSON.stringify(content),
    headers: {
      "Content-Type": isFile ? "application/x-ndjson" : "application/json",
      "Idempotency-Key": key,
      ...headers,
    },
    ...options,
  });
}

export function patch(path, content, options) {
  const headers = { "Content-Type": "application/json" };
  return persistently(path, { method: "PATCH", body: JSON.stringify(content), headers, ...options });
}

export function remove(path, options) {
  return persistently(path, { method: "DELETE", ...options });
}

async function persistently(path, options) {
  for (let tries = 1; ; tries++) {
    try {
      const response = await send(path, options);
      return response.status === 204 ? null : await response.json().catch(unreachable);
    } catch (problem) {
      if (!problem.passing || tries === TRIES) throw problem;
      await sleep(250 * 2 ** tries);
    }
  }
}

function unreachable() {
  throw new Problem({ status: 0, detail: say("the server does not answer", "le serveur ne répond pas") });
}
