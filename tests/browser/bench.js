// The page's speed in Chromium with no graphics card, as Markdown. LOAM_PROGRAM names the server.
import { create, heard, serve, shows, type, withBrowser } from "./support.js";

const LOADS = 5, SECONDS = 5, LINES_IN_AN_HOUR = 36_000;

const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
const row = (what, figure) => console.log(`| ${what} | ${figure} |`);

/** Frames a second, and the main thread's processor time for each, while `busy` runs every 100 ms. */
async function frames(page, busy = () => {}) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const spent = async () =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  const before = await spent();
  const count = await page.evaluate(`new Promise((done) => {
    const timer = setInterval(${busy}, 100), end = performance.now() + ${1000 * SECONDS};
    const frame = (count) => performance.now() < end ? requestAnimationFrame(() => frame(count + 1))
      : (clearInterval(timer), done(count));
    frame(0);
  })`);
  const millis = (1000 * ((await spent()) - before)) / count;
  return `${(count / SECONDS).toFixed(0)} frames a second, ${millis.toFixed(1)} ms of processor each`;
}

function notePrompt() {
  new MutationObserver(() => {
    if (document.querySelector("#log .prompt")) window.playableAt ??= performance.now();
  }).observe(document, { childList: true, subtree: true });
}

const hearLine = () => window.wire.hear({
  type: "text", prompt: true, text: "\n\x1b[33mA grey goose\x1b[0m pecks at you, and \x1b[1mmisses\x1b[0m.\n\n<100hp> ",
});

async function measureText(t) {
  const server = await serve(t, "areas"), times = [];
  let page;
  for (let load = 0; load < LOADS; load++) {
    // The wait lets the browser finish starting its new window, which is none of the page's time.
    page = await server.open({ before: (page) => page.addInitScript(notePrompt).then(() => page.waitForTimeout(1500)) });
    times.push(await (await page.waitForFunction(() => window.playableAt)).jsonValue());
  }
  row(`From the address to the first prompt, with no cache (median of ${LOADS})`, `${median(times).toFixed(0)} ms`);
  await create(page, "Ana");
  row("Ten lines a second, in an empty log", await frames(page, hearLine));
  for (let lines = 0; lines < LINES_IN_AN_HOUR; lines += 1000)
    await page.evaluate(`for (let i = 0; i < 1000; i++) (${hearLine})()`);
  await page.waitForTimeout(1000);
  row("The same after an hour's worth", await frames(page, hearLine));
}

async function measureTiles(t) {
  const page = await (await serve(t, "tests/browser/worlds/keep/keep.q")).open();
  await create(page, "Ana");
  await type(page, "howl");
  await shows(page, "#here", "Wolf");
  await page.focus("#stage");
  const figure = await frames(page, () => document.activeElement.dispatchEvent(
    new KeyboardEvent("keydown", { code: Math.floor(performance.now() / 300) % 2 ? "KeyA" : "KeyD", bubbles: true })));
  const changes = (await heard(page, "tick")).flatMap(({ views }) => views.around ?? []);
  const inView = changes.reduce((count, { enter, leave }) => count + enter.length - leave.length, 0);
  row(`Walking among roaming creatures, with ${inView} entities in view at the end`, figure);
}

console.log("| The page | Figure |\n|---|---|");
await withBrowser(async () => {
  for (const measure of [measureText, measureTiles]) {
    const ends = [];
    try {
      await measure({ after: (end) => ends.push(end) });
    } finally {
      for (const end of ends) await end();
    }
  }
});
