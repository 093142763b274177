import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";

export default defineConfig([
  js.configs.recommended,
  {
    // Tests run in Node and hand functions to a page, and the embedded module runs in both.
    languageOptions: { ecmaVersion: 2023, globals: { ...globals.browser, ...globals.nodeBuiltin } },
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Names from configs and replays must stay text: use textContent.",
        })),
      ],
    },
  },
]);
