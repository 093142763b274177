// The Skirmish engine for browsers, workers and Node. skirmish.d.ts documents the exports.

/** @import * as Declared from "./skirmish.js" */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(size: number) => void} prepare
 * @property {() => number} address
 * @property {() => number} answer
 */

/** A copy of the engine's limit, because memory that an instance has taken is never given back. */
const MAX_REQUEST = 64 << 20;

/** @implements {Declared.Refusal} */
export class Refusal extends Error {
  /** @param {{code: Declared.Code, message: string, env?: number}} error */
  constructor({ code, message, env }) {
    super(message);
    this.name = "Refusal";
    this.code = code;
    this.env = env;
  }
}

/** @type {typeof Declared.start} */
export async function start(source = new URL("skirmish.wasm", import.meta.url)) {
  const module = await compile(await source);
  const names = WebAssembly.Module.exports(module).map(({ name }) => name);
  if (!["_initialize", "prepare", "address", "answer"].every((name) => names.includes(name))) {
    throw new Error("this WebAssembly module is not skirmish.wasm");
  }
  const system = wasi(() => new DataView(wasm.memory.buffer));
  const instance = await WebAssembly.instantiate(module, { wasi_snapshot_preview1: system });
  const wasm = /** @type {Exports} */ (instance.exports);
  wasm._initialize();

  /** @param {number} size */
  function message(size) {
    const address = wasm.address() >>> 0; // first, since any call may grow the memory and so replace its buffer
    return new Uint8Array(wasm.memory.buffer, address, size);
  }

  /** @type {ErrorOptions | undefined} */
  let crash;

  /** @param {Uint8Array} request */
  function send(request) {
    if (!(request instanceof Uint8Array)) throw new TypeError("send takes a Uint8Array");
    if (request.length > MAX_REQUEST) {
      throw new Refusal({ code: "limit", message: `a request of ${request.length} bytes is over the limit of ${MAX_REQUEST}` });
    }
    if (!crash) {
      try {
        wasm.prepare(request.length);
        message(request.length).set(request);
        return message(wasm.answer()).slice();
      } catch (cause) {
        crash = { cause };
      }
    }
    throw new Error("the engine has stopped, most likely for want of memory: start another", crash);
  }

  /**
   * @param {string} op
   * @param {object} [fields]
   */
  function call(op, fields) {
    const request = new TextEncoder().encode(JSON.stringify({ ...fields, op }, toJSON));
    const reply = JSON.parse(new TextDecoder().decode(send(request)));
    if (reply.error) throw new Refusal(reply.error);
    return reply;
  }

  return { call, send };
}

/**
 * Gives the protocol's form to the values that JSON.stringify would refuse or spoil.
 * @this {Record<string, unknown>}
 * @param {string} key
 * @param {unknown} converted
 */
function toJSON(key, converted) {
  const value = this[key]; // a Node Buffer has converted itself already
  if (typeof value === "bigint") return String(value);
  if (typeof value === "number" && !Number.isFinite(value)) {
    throw new Refusal({ code: "bad_request", message: `the request holds ${value}, which JSON cannot carry` });
  }
  const isFile = key === "policy" || key === "file";
  if (isFile && value instanceof ArrayBuffer) return base64(new Uint8Array(value));
  if (!ArrayBuffer.isView(value)) return converted;
  if (isFile) return base64(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
  return Array.from(/** @type {Int32Array} */ (value));
}

/** @param {Uint8Array} bytes */
function base64(bytes) {
  const chunk = 8192; // well within any engine's limit on arguments
  let binary = "";
  for (let at = 0; at < bytes.length; at += chunk) binary += String.fromCharCode(...bytes.subarray(at, at + chunk));
  return btoa(binary);
}

/**
 * @param {unknown} source
 * @returns {Promise<WebAssembly.Module>}
 */
async function compile(source) {
  if (source instanceof WebAssembly.Module) return source;
  if (typeof source === "string" || source instanceof URL) {
    // Node's fetch reads no files. An import of node:fs would trouble bundlers.
    const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
    const location = String(source);
    if (!files || /^(https?|data|blob):/.test(location)) return compile(await fetch(location));
    return compile(await files.readFile(location.startsWith("file:") ? new URL(location) : location));
  }
  if (source instanceof ArrayBuffer || ArrayBuffer.isView(source)) {
    return WebAssembly.compile(/** @type {BufferSource} */ (source));
  }
  if (!(source instanceof Response)) throw new TypeError("start takes a URL, a Response, bytes or a WebAssembly.Module");
  if (!source.ok) throw new Error(`cannot fetch ${source.url}: status ${source.status}`);
  return source.headers.get("content-type") === "application/wasm"
    ? WebAssembly.compileStreaming(source)
    : WebAssembly.compile(await source.arrayBuffer());
}

/**
 * Returns the little that Go's runtime needs of a system: a clock, entropy and somewhere to report a fault. There are
 * no files, arguments or sockets.
 * @param {() => DataView<ArrayBuffer>} memory
 * @returns {WebAssembly.ModuleImports}
 */
function wasi(memory) {
  const OK = 0;
  const BAD_DESCRIPTOR = 8;
  const MONOTONIC = 1;
  let line = "";

  /** @type {(address: number, size: number) => Uint8Array<ArrayBuffer>} */
  const bytes = (address, size) => new Uint8Array(memory().buffer, address >>> 0, size);

  /** @type {(value: number, ...addresses: number[]) => number} */
  const give = (value, ...addresses) => {
    for (const address of addresses) memory().setUint32(address >>> 0, value, true);
    return OK;
  };

  /** @type {Record<string, (...args: number[]) => number>} */
  const calls = {
    args_sizes_get: (count, size) => give(0, count, size),
    environ_sizes_get: (count, size) => give(0, count, size),
    sched_yield: () => OK,
    poll_oneoff: (_subscriptions, _events, _count, ready) => give(0, ready),
    clock_time_get(clock, _precision, time) {
      const milliseconds = clock === MONOTONIC ? performance.timeOrigin + performance.now() : Date.now();
      memory().setBigUint64(time >>> 0, BigInt(Math.round(milliseconds * 1e6)), true);
      return OK;
    },
    random_get(address, size) {
      crypto.getRandomValues(bytes(address, size));
      return OK;
    },
    fd_write(_descriptor, vectors, count, written) {
      let total = 0;
      for (let at = vectors >>> 0; count > 0; at += 8, count--) {
        const part = bytes(memory().getUint32(at, true), memory().getUint32(at + 4, true));
        line += new TextDecoder().decode(part);
        total += part.length;
      }
      if (line.endsWith("\n")) {
        console.error(line.trimEnd());
        line = "";
      }
      return give(total, written);
    },
    proc_exit(status) {
      throw new Error(`skirmish.wasm exited with status ${status}`);
    },
  };
  return new Proxy(calls, { get: (_, name) => calls[String(name)] ?? (() => BAD_DESCRIPTOR) });
}
