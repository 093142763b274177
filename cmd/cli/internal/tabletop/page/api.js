// Requests to the server. One that gets no answer is sent again until it does, and its ticket keeps it from being obeyed twice.

import { byId } from "./dom.js";

/** Milliseconds before each further try. The last is repeated. */
const PAUSES = [100, 500, 1000, 2000];
/** Milliseconds after which a request counts as dropped, unless it is one that may have much to do. */
const PATIENCE = 15_000;
const SLOW = ["advance", "settle", "review", "open"];

/** The server's answer that it will not do something. */
export class Refusal extends Error {
  /** @param {{code: string, message: string}} refusal */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/** @param {string} path @param {string} type @param {BodyInit} body @param {AbortSignal} [signal] */
async function post(path, type, body, signal) {
  const response = await fetch(path, { method: "POST", headers: { "Content-Type": type }, body, signal });
  if (!response.ok) throw new Refusal({ code: "http", message: await response.text() });
  const reply = await response.json();
  if (reply.error) throw new Refusal(reply.error);
  return reply;
}

/** How many requests are waiting for the server to come back. */
let unanswered = 0;

/** @param {number} change */
function countUnanswered(change) {
  unanswered += change;
  byId("offline").togglePopover(unanswered > 0);
}

/** Aborting a request also stops the server's work on it. @param {{op: string} & Record<string, unknown>} fields @param {AbortSignal} [signal] */
export async function request(fields, signal) {
  const body = JSON.stringify({ ticket: crypto.randomUUID(), ...fields });
  let tries = 0;
  try {
    for (;;) {
      const limits = [signal ?? [], SLOW.includes(fields.op) ? [] : AbortSignal.timeout(PATIENCE * (tries + 1))].flat();
      try {
        return await post("request", "application/json", body, AbortSignal.any(limits));
      } catch (error) {
        signal?.throwIfAborted();
        if (error instanceof Refusal && error.code !== "cancelled") throw error; // a server that is stopping cancels
      }
      const pause = PAUSES[Math.min(tries++, PAUSES.length - 1)];
      if (tries === 2) countUnanswered(1);
      await new Promise((done) => setTimeout(done, pause));
    }
  } finally {
    if (tries >= 2) countUnanswered(-1);
  }
}

/** Opens one game of a replay file, counting from 1. @param {File} file @param {number} number */
export const upload = (file, number) =>
  post(`upload?${new URLSearchParams({ name: file.name, number: String(number) })}`, "application/jsonl", file).catch((cause) => {
    if (cause instanceof Refusal) throw cause;
    throw new Error("There was no answer: the file has changed since it was chosen, or skirmish view is no longer running.", { cause });
  });
