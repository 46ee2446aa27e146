// Real servers and a real Chromium. Everything listens on loopback, and ends with its test.
import assert from "node:assert/strict";
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { chromium } from "playwright-core";

const TOP = fileURLToPath(new URL("../..", import.meta.url));
const PROGRAM = process.env.LOAM_PROGRAM ?? join(TOP, "build/loam-asan");
const env = { ...process.env, LOAM_WORLD_SECRET: "a secret that only these tests use" };

export const PATIENCE = 30_000;
export const PASSWORD = "correct-horse";
export const DESKTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 390, height: 780 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

export const loam = async (...words) => (await promisify(execFile)(PROGRAM, words, { env })).stdout.trim();

let browser;

/** Runs tests, then closes the browser that they shared. */
export async function withBrowser(run) {
  browser = await chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
  try {
    await run();
  } finally {
    await browser.close();
  }
}

/**
 * Serves a copy of a world, which is named from the top of the tree. `edit` may change a rule world's
 * text. The server has the default limits, and must stop cleanly.
 */
export async function serve(t, source, edit = (text) => text) {
  const folder = mkdtempSync(join(tmpdir(), "loam-page-")), data = join(folder, "data");
  const isRules = source.endsWith(".q"), world = join(folder, "world", isRules ? basename(source) : "");
  cpSync(resolve(TOP, isRules ? dirname(source) : source), join(folder, "world"), { recursive: true });
  if (isRules) writeFileSync(world, edit(readFileSync(world, "utf8")));
  const child = spawn(PROGRAM, ["run", world, "--data", data, "--port", "0", "--web-port", "0",
    "--set", "accounts.hash_cost=cheapest", "--set", "world.seed=1"], { cwd: TOP, env });
  const exit = once(child, "exit"), pages = [], faults = [];
  let log = "";
  child.stderr.on("data", (bytes) => (log += bytes));
  t.after(async () => {
    for (const page of pages) await page.context().close();
    child.kill();
    const [status] = await exit;
    rmSync(folder, { recursive: true });
    assert.equal(status, 0, log);
    assert.deepEqual(faults, []);
  });
  const [ready] = await Promise.race([once(child.stdout, "data"), exit]);
  const [, port, url] = String(ready).match(/telnet \S+:(\d+), web (\S+)/) ?? assert.fail(log);

  return {
    url, data,

    /** A page fails its test by an exception, a breach of the policy, an alert or another host. */
    async open({ device = DESKTOP, base = url, path = "/", before } = {}) {
      const page = await browser.newPage(device);
      pages.push(page);
      page.setDefaultTimeout(PATIENCE);
      page.on("pageerror", (error) => faults.push(error.stack));
      page.on("dialog", (dialog) => faults.push(dialog.message()));
      page.on("console", (line) => /Content Security/i.test(line.text()) && faults.push(line.text()));
      page.on("request", (request) => request.url().startsWith(base) || faults.push(request.url()));
      await page.addInitScript(watchSockets);
      await before?.(page);
      await page.goto(base + path);
      return page;
    },

    async telnet(name) {
      const socket = connect(port, "127.0.0.1");
      let heard = "";
      socket.on("data", (bytes) => (heard += bytes)).on("error", () => {});
      t.after(() => socket.destroy());
      const client = {
        type: (line) => socket.write(`${line}\r\n`),
        async reads(text) {
          while (!heard.includes(text)) await once(socket, "data", { signal: AbortSignal.timeout(PATIENCE) });
        },
      };
      client.type(`create ${name} ${PASSWORD}`);
      await client.reads("[Exits:");
      return client;
    },
  };
}

/** In the page: keeps its socket and what passes through it. `hold` delays what it sends. */
function watchSockets() {
  const wire = (window.wire = { socket: null, heard: [], sent: [], hold: null });
  wire.hear = (message) => wire.socket.onmessage({ data: JSON.stringify(message) });
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      wire.socket = this;
      this.addEventListener("message", ({ data }) => wire.heard.push(JSON.parse(data)));
    }

    send(text) {
      wire.sent.push(JSON.parse(text));
      if (wire.hold) wire.hold.then(() => super.send(text));
      else super.send(text);
    }
  };
}

export const shows = (page, selector, text) =>
  page.locator(selector, { hasText: text }).first().waitFor({ state: "attached" });

export async function type(page, line) {
  await page.fill("#line", line);
  await page.keyboard.press("Enter");
}

export async function create(page, name) {
  await shows(page, "#log", "What is your name?");
  await type(page, `create ${name} ${PASSWORD}`);
  await page.waitForSelector("body.playing");
}

export const heard = (page, kind) => page.evaluate((kind) => window.wire.heard.filter(({ type }) => type === kind), kind);
