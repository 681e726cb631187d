"use strict";

const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  { files: ["assets/**"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { ignores: ["assets/**"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
  // Parts of these run in the page.
  { files: ["tests/**"], languageOptions: { globals: { ...globals.browser, canvas: "readonly" } } },
];
