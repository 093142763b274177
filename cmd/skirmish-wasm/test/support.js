import { readFileSync } from "node:fs";

export const SCENARIOS = ["assassin", "assassination", "ratrace", "snatch"];

/** Returns the URL of a path from the root of the repository. */
export const at = (path) => new URL(`../../../${path}`, import.meta.url);

export const championFile = (id) => readFileSync(at(`agents/champion/policies/${id}.safetensors`));

/** Returns the one block of code in a language that docs/embedding.md has. */
export function documented(language) {
  const blocks = [...readFileSync(at("docs/embedding.md"), "utf8").matchAll(new RegExp(`^\`\`\`${language}\r?\n(.*?)^\`\`\``, "gms"))];
  if (blocks.length !== 1) throw new Error(`docs/embedding.md has ${blocks.length} blocks of ${language}`);
  return blocks[0][1];
}
