import js from "@eslint/js";
import globals from "globals";

const asMarkup = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "createContextualFragment", "srcdoc"];

export default [
  { ignores: ["build/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-syntax": ["error", {
        selector: `Identifier[name=/^(${asMarkup.join("|")})$/]`,
        message: "Text from players and builders must never be parsed as markup.",
      }],
    },
  },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
