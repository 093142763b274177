// Requests to the server.

/** @param {string} path @param {string} type @param {BodyInit} body @param {AbortSignal} [signal] */
async function post(path, type, body, signal) {
  let response;
  try {
    response = await fetch(path, { method: "POST", headers: { "Content-Type": type }, body, signal });
  } catch (cause) {
    if (signal?.aborted) throw cause;
    const file = body instanceof File ? "the file has changed since it was chosen, or " : "";
    throw new Error(`There was no answer: ${file}skirmish view is no longer running.`, { cause });
  }
  if (!response.ok) throw new Error(await response.text());
  const reply = await response.json();
  if (reply.error) throw new Error(reply.error.message);
  return reply;
}

/** Aborting a request also stops the server's work on it. @param {object} fields @param {AbortSignal} [signal] */
export const request = (fields, signal) => post("request", "application/json", JSON.stringify(fields), signal);

/** Opens one game of a replay file, counting from 1. @param {File} file @param {number} number */
export const upload = (file, number) =>
  post(`upload?${new URLSearchParams({ name: file.name, number: String(number) })}`, "application/jsonl", file);
