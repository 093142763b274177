import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { start } from "../../../bin/wasm/skirmish.js";
import { at, championFile, SCENARIOS } from "./support.js";

const MAX_SEATS = 4;
const WIN = 360;

const engine = await start();

/** 64-bit FNV-1a, in two halves because BigInt would take most of the test's time. */
class Hash {
  high = 0xcbf29ce4;
  low = 0x84222325;

  write(bytes) {
    let { high, low } = this;
    for (const byte of bytes) {
      low = (low ^ (byte & 0xff)) >>> 0;
      const product = low * 0x1b3; // the prime is 2^40 + 0x1b3
      high = (Math.imul(high, 0x1b3) + (low << 8) + Math.floor(product / 2 ** 32)) >>> 0;
      low = product >>> 0;
    }
    Object.assign(this, { high, low });
  }

  writeNumber(number, size) {
    this.write(Array.from({ length: size }, (_, i) => number >> (8 * i)));
  }

  toString() {
    return [this.high, this.low].map((half) => half.toString(16).padStart(8, "0")).join("");
  }
}

/** Works out what env/golden_test.go does, for a sample named like "ratrace,warbands=4". */
function signature(sample, games) {
  const [scenario, ...settings] = sample.split(",");
  const options = { scenario, config: Object.fromEntries(settings.map((s) => s.split("="))), autoreset: "off" };
  const starts = engine.call("make", { ...options, envs: games }).batch;
  const { batch, spec } = engine.call("make", { ...options, envs: 1 });
  engine.call("reset", { batch: starts, seed: 0 });

  const hash = new Hash();
  let decisions = 0;
  for (let env = 0; env < games; env++) {
    let step = engine.call("clone", { batch, from: { batch: starts, env } });
    for (; step.seat[0] >= 0; decisions++) {
      const { actions } = engine.call("act", { batch, agent: "scripted" });
      for (const tensor of [step.seat, step.obs, step.mask]) hash.write(tensor);
      hash.writeNumber(actions[0], 4);
      step = engine.call("step", { batch, actions });
    }
    const { winners, returns } = step.final[0].outcome;
    hash.write([winners.reduce((set, seat) => set | (1 << spec.seats.indexOf(seat)), 0)]);
    for (let i = 0; i < MAX_SEATS; i++) hash.writeNumber(Math.round(WIN * (returns[spec.seats[i]] ?? 0)), 2);
  }
  return `${hash} (${games} games, ${decisions} decisions)`;
}

for (const scenario of SCENARIOS) {
  test(`scripted games of ${scenario} have the native signatures`, () => {
    const golden = readFileSync(at(`env/testdata/${scenario}.golden`), "utf8");
    const signed = [...golden.matchAll(/^signature of (\S+), scripted: (\w+ \((\d+) games.*\))/gm)];
    assert.notEqual(signed.length, 0);
    for (const [, sample, native, games] of signed) assert.equal(signature(sample, Number(games)), native, sample);
  });

  test(`the champion of ${scenario} beats a random player over whole games, from each seat in turn`, () => {
    const { batch, spec } = engine.call("make", { scenario, envs: 1, autoreset: "off" });
    const id = `${scenario}-entities`;
    assert.deepEqual(engine.call("load", { name: "rival", policy: championFile(id) }), { scenario: id });
    let won = 0;
    for (let seed = 0; seed < 6; seed++) {
      let step = engine.call("reset", { batch, seed });
      while (step.seat[0] >= 0) {
        const agent = step.seat[0] === seed % 2 ? "rival" : "random";
        const [action] = engine.call("act", { batch, agent, structured: true }).actions;
        step = engine.call("play", { batch, env: 0, action });
      }
      assert.deepEqual(step.terminated, [1]);
      won += step.final[0].outcome.returns[spec.seats[seed % 2]];
    }
    assert.ok(won > 0, `its returns add up to ${won}`);
  });
}
