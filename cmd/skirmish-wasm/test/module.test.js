import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { Refusal, start } from "../../../bin/wasm/skirmish.js";
import { at, championFile, documented, SCENARIOS } from "./support.js";

const file = readFileSync(at("bin/wasm/skirmish.wasm"));
const compiled = await WebAssembly.compile(file);

async function started(options) {
  const engine = await start(compiled);
  const { batch } = engine.call("make", { scenario: "assassin", envs: 1, ...options });
  return { engine, batch, step: engine.call("reset", { batch, seed: 1 }) };
}

/** Returns a folder that holds what `make wasm` writes, and some more files. */
function project(t, files) {
  const folder = mkdtempSync(join(tmpdir(), "skirmish-"));
  t.after(() => rmSync(folder, { recursive: true }));
  cpSync(fileURLToPath(at("bin/wasm")), folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

test("the wasm file is at most 6 MB gzipped", (t) => {
  const size = gzipSync(file).length;
  t.diagnostic(`${file.length} bytes, and ${size} gzipped`);
  assert.ok(size <= 6_000_000);
});

test("an engine starts from a path, bytes or a response, and adds no globals", async () => {
  const response = new Response(file, { headers: { "content-type": "application/wasm" } });
  const globals = Object.keys(globalThis);
  for (const source of [fileURLToPath(at("bin/wasm/skirmish.wasm")), file, Promise.resolve(response)]) {
    assert.equal((await start(source)).call("hello").protocol, 1);
  }
  assert.deepEqual(Object.keys(globalThis), globals);
});

test("starting from anything else says what is wrong", async () => {
  await assert.rejects(start(new Response("", { status: 404 })), /status 404/);
  await assert.rejects(start(new TextEncoder().encode("\0asm\x01\0\0\0")), /not skirmish.wasm/);
  await assert.rejects(start(7), /takes a URL/);
});

test("engines share nothing", async () => {
  const { batch } = await started();
  const other = await start(compiled);
  assert.throws(() => other.call("close", { batch }), { code: "not_found" });
});

test("a refusal is thrown with its code, and changes nothing", async () => {
  const { engine, batch, step } = await started();
  const rout = () => engine.call("play", { batch, env: 0, action: { kind: "rout" } });
  assert.throws(rout, Refusal);
  assert.throws(rout, { code: "illegal_action", env: 0, message: /rout is not an option/ });
  assert.throws(() => engine.call("reset", { batch, seed: NaN }), { code: "bad_request", message: /NaN/ });
  assert.throws(() => engine.call("reset", { batch, seed: 2 ** 60 }), { message: /must be a string/ });
  assert.throws(() => engine.call("act", { batch, agent: "champion" }), { code: "not_found", message: /load/ });
  assert.throws(() => engine.call("load", { name: "torn", policy: new ArrayBuffer(9) }), { code: "bad_config" });
  assert.throws(() => engine.send(new Uint8Array(engine.call("hello").limits.request_bytes + 1)), { code: "limit" });
  assert.throws(() => engine.send("{}"), TypeError);
  assert.deepEqual(engine.call("step", { batch, actions: Int32Array.of(-1) }), step);
});

test("a roster is sent as its bytes", async () => {
  const { engine } = await started();
  const file = new TextEncoder().encode("heros: [{hero: Jost (Captain), stats: 4 4 4 3 3 1 4 1 8, weapons: Swrod}]");
  const { notes } = engine.call("make", { scenario: "ratrace", envs: 1, forces: [{ file, name: "mine.yml" }] });
  assert.match(String(notes), /^mine.yml:1: "Swrod" is unknown/);
});

test("a policy may be loaded as the champion, and search is guided by it or by the script", async () => {
  const { engine, batch, step } = await started();
  engine.call("load", { name: "champion", policy: championFile("assassin-v1") });
  for (const agent of ["champion", "search:8:champion", "search:8:scripted"]) {
    assert.equal(step.mask[engine.call("act", { batch, agent }).actions[0]], 1);
  }
});

test("a seed keeps all its 64 bits, in each form", async () => {
  const { engine, batch } = await started({ max_steps: 1 });
  const seed = 2n ** 64n - 1n;
  for (const seeds of [[seed], [String(seed)], BigUint64Array.of(seed)]) {
    engine.call("reset", { batch, seeds });
    assert.equal(engine.call("step", { batch, actions: [0] }).final[0].seed, String(seed));
  }
});

test("msgpack is answered in msgpack", async () => {
  const reply = (await start(compiled)).send(Buffer.from("\x81\xa2op\xa5hello", "latin1"));
  assert.equal(Buffer.from(reply).toString("latin1", 3, 13), "\xa8protocol\x01");
});

test("memory stays level over many requests", async (t) => {
  const instantiate = t.mock.method(WebAssembly, "instantiate");
  const { engine, batch } = await started();
  const { memory } = (await instantiate.mock.calls[0].result).exports;
  const request = new TextEncoder().encode(JSON.stringify({ op: "step", batch, actions: [0] }).padEnd(100_000));
  const sizes = [100, 500].map((requests) => {
    for (let i = 0; i < requests; i++) engine.send(request);
    return memory.buffer.byteLength;
  });
  assert.ok(sizes[1] - sizes[0] < 100 * request.length, `it went from ${sizes.join(" to ")} bytes`);
});

test("the declared types fit real replies to every op, and catch a caller's slips", async (t) => {
  const engine = await start(compiled);
  const lines = [`import { start, type Replies } from "./skirmish.js";`, `const engine = await start();`];
  const call = (op, fields) => {
    const reply = engine.call(op, fields);
    const shortened = JSON.stringify(reply, (_, value) => (typeof value?.[0] === "number" ? value.slice(0, 2) : value));
    lines.push(`{ const request = engine.call("${op}", ${JSON.stringify(fields)}); const reply: typeof request = ${shortened}; }`);
    return reply;
  };
  call("hello", {});
  for (const scenario of SCENARIOS) {
    const { batch, spec } = call("make", { scenario, envs: 1, record: true, on_illegal: "hold", extras: ["all_obs", "full_obs"] });
    lines.push(`(${JSON.stringify(engine.call("load", { name: "rival", policy: championFile(spec.id) }))}) satisfies Replies["load"];`);
    call("reset", { batch, seed: "1" });
    call("view", { batch, env: 0, seat: "all" });
    call("step", { batch, actions: call("act", { batch, agent: "random" }).actions });
    call("play", { batch, env: 0, action: call("act", { batch, agent: "random", structured: true }).actions[0] });
    call("rollout", { batch, agent: "rival", steps: 2 });
    do for (const seat of spec.seats) call("view", { batch, env: 0, seat });
    while (call("rollout", { batch, agent: "scripted", steps: 40 }).final.length === 0);
    call("record", { batch, env: 0 });
    call("clone", { batch, from: { batch, env: 0 }, as_seat: spec.seats[0], seed: 1 });
    call("configure", { batch, opponents: {} });
    call("close", { batch });
  }
  for (const slip of [`"stpe", { batch: 1 }`, `"step", { batch: 1 }`, `"view", { batch: 1, env: 0, seat: 0 }`]) {
    lines.push("// @ts-expect-error", `engine.call(${slip});`);
  }
  const cwd = project(t, { "replies.ts": lines.join("\n") });
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2023", "replies.ts"];
  const { status, stdout, stderr } = spawnSync(fileURLToPath(at("cmd/node_modules/.bin/tsc")), flags, { cwd, encoding: "utf8" });
  assert.equal(status, 0, (stdout + stderr).slice(0, 2000));
});

test("the Node script in the docs plays a game", (t) => {
  const cwd = project(t, { "play.js": documented("js"), "policy.safetensors": championFile("assassin-v1") });
  assert.match(execFileSync(process.execPath, ["play.js"], { cwd, encoding: "utf8" }), /^(attacker|defender) .*victory\n$/);
});
