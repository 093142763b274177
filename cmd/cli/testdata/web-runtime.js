// Runs models in onnxruntime-web for env/python/tests/export. Each line read is {model, rows, obs, mask}, and is
// answered by a line {logits, value}. Tensors are float32 in base64.
import { readFile } from "node:fs/promises";
import { createInterface } from "node:readline";
import { InferenceSession, Tensor, env } from "onnxruntime-web";

env.wasm.numThreads = 1;

function unpack(text, rows) {
  const data = new Float32Array(new Uint8Array(Buffer.from(text, "base64")).buffer);
  return new Tensor("float32", data, [rows, data.length / rows]);
}

function pack({ data }) {
  return Buffer.from(data.buffer, data.byteOffset, data.byteLength).toString("base64");
}

const sessions = new Map();
for await (const line of createInterface({ input: process.stdin })) {
  const { model, rows, obs, mask } = JSON.parse(line);
  if (!sessions.has(model)) {
    sessions.set(model, await InferenceSession.create(await readFile(model), { executionProviders: ["wasm"] }));
  }
  const { logits, value } = await sessions.get(model).run({ obs: unpack(obs, rows), mask: unpack(mask, rows) });
  console.log(JSON.stringify({ logits: pack(logits), value: pack(value) }));
}
