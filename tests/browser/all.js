import { test } from "node:test";
import { withBrowser } from "./support.js";
import * as text from "./text.js";
import * as tiles from "./tiles.js";

await withBrowser(async () => {
  for (const [name, run] of Object.entries({ ...text, ...tiles }))
    if (name.includes(process.argv[2] ?? "")) await test(name.replaceAll("_", " "), run);
});
