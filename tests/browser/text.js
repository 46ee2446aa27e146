// The page as a text client, in the stock world.
import assert from "node:assert/strict";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { create, heard, loam, PASSWORD, PHONE, serve, shows, type } from "./support.js";

const logins = (page, count) =>
  page.waitForFunction((count) => window.wire.heard.filter(({ type }) => type === "pass").length === count, count);

export async function a_new_player_walks_talks_and_comes_back(t) {
  const server = await serve(t, "areas"), page = await server.open();

  await t.test("the dialogue hides the password, and the history does not keep it", async () => {
    for (const [question, answer] of [["your name?", "Ana"], ["yes or no", "yes"]]) {
      await shows(page, "#log", question);
      await type(page, answer);
    }
    for (const question of ["Choose a password", "password again"]) {
      await shows(page, "#log", question);
      assert.equal(await page.getAttribute("#line", "type"), "password");
      await type(page, PASSWORD);
    }
    await shows(page, "#gauge-vitality", /\d+ \/ \d+/);
    assert.equal(await page.getAttribute("#line", "type"), "text");
    assert.ok(!(await page.content()).includes(PASSWORD));
    await page.keyboard.press("ArrowUp");
    assert.equal(await page.inputValue("#line"), "yes");
  });

  await t.test("Tab completes a word of the log, and a thing goes from the room to the inventory", async () => {
    await page.fill("#line", "get satc");
    await page.keyboard.press("Tab");
    assert.equal(await page.inputValue("#line"), "get satchel");
    await page.keyboard.press("Enter");
    await shows(page, "#inventory", "satchel");
    assert.doesNotMatch(await page.textContent("#here"), /satchel/);
    const exits = page.locator("#log span", { hasText: "[Exits:" }).first();
    assert.equal(await exits.evaluate((span) => span.style.color), "rgb(104, 197, 197)");
  });

  await t.test("exits, the map and the number pad all walk", async () => {
    const start = await page.textContent("#place");
    await page.click("#exits button[value=north]");
    await page.locator("#map rect").nth(1).click();
    await shows(page, "#place", start);
    await page.focus("#line");
    await page.keyboard.press("Numpad8");
    await page.waitForSelector("#exits button[value=south]");
    await page.keyboard.press("Numpad2");
    await shows(page, "#place", start);
    assert.equal(await page.locator("#map rect").count(), 2);
  });

  const bo = await server.telnet("Bo");
  await t.test("a telnet player's words arrive as text, and are read out", async () => {
    const words = "<img src=x onerror=alert(1)><a href=//a.invalid>&amp;</a>";
    await shows(page, "#here", "Bo");
    bo.type(`say ${words}`);
    for (const place of ["#log", "#chat", "[aria-live=polite]"]) await shows(page, place, `Bo says, "${words}"`);
    assert.equal(await page.locator("a, main img, aside img").count(), 0);
    await type(page, "say hello there");
    await bo.reads('Ana says, "hello there"');
  });

  await t.test("a builder's text box abandons and saves", async () => {
    await loam("admin", "--data", server.data, "grant", "Ana", "admin");
    await type(page, "redit description");
    await page.waitForSelector("#composer");
    await page.fill("#composer-text", "Never kept.");
    await page.keyboard.press("Escape");
    await page.waitForFunction(() => window.wire.sent.some(({ text }) => text === "/a"));
    await type(page, "redit description");
    await page.waitForSelector("#composer");
    assert.match(await page.inputValue("#composer-text"), /ferry/);
    await page.fill("#composer-text", 'A "new" <img src=jetty>.');
    await page.keyboard.press("Control+Enter");
    await page.waitForFunction(() => window.wire.sent.some(({ text }) => text === "***save"));
    await type(page, "look");
    await shows(page, "#log", 'A "new" <img src=jetty>.');
  });

  await t.test("it comes back with no password after a lost link, a reboot and a reload", async () => {
    await page.evaluate(() => window.wire.socket.close(4000));
    await logins(page, 2);
    await loam("admin", "--data", server.data, "reboot");
    await logins(page, 3);
    await page.reload();
    await shows(page, "#inventory", "satchel");
    assert.equal(await page.locator("#map rect").count(), 2);
    await type(page, "say back again");
    await bo.reads('Ana says, "back again"');
  });

  await t.test("after quit it waits, and then asks for a name", async () => {
    await type(page, "quit");
    await shows(page, "#status", "Disconnected");
    await page.keyboard.press("Enter");
    await page.waitForSelector("#sign-in");
    assert.equal(await page.isVisible("#vitals"), false);
  });

  await t.test("the log is bounded, and stays where its reader has put it", async () => {
    const flood = (count) => page.evaluate((count) => {
      window.wire.hear({ type: "text", text: "More words.\n".repeat(count) });
      return new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    }, count);
    await flood(21_000);
    assert.ok((await page.locator("#log p").count()) <= 20_000);
    await page.keyboard.press("PageUp");
    await flood(0);
    await flood(1);
    await page.click("#to-end");
    await page.waitForFunction((log) => log.scrollHeight - log.scrollTop - log.clientHeight < 2, await page.$("#log"));
  });
}

export async function the_page_works_under_a_proxys_prefix(t) {
  const server = await serve(t, "tests/browser/worlds/keep/keep.q"), strays = [];
  // Each connection carries one request, whose first line is in its first bytes.
  const proxy = createServer((client) => client.on("error", () => {}).once("data", (bytes) => {
    const request = bytes.toString(), behind = connect(new URL(server.url).port, "127.0.0.1");
    if (!request.startsWith("GET /mud/")) strays.push(request.split("\r")[0]);
    behind.on("error", () => {}).write(request.replace("GET /mud/", "GET /"));
    client.pipe(behind).pipe(client);
  })).listen(0, "127.0.0.1");
  t.after(() => proxy.close());
  await once(proxy, "listening");
  const page = await server.open({ base: `http://127.0.0.1:${proxy.address().port}`, path: "/mud/" });
  await create(page, "Ana");
  await shows(page, "#here", "Rat");
  assert.deepEqual(strays, []);
}

export async function a_phone_signs_in_and_has_one_panel_at_a_time(t) {
  const page = await (await serve(t, "areas")).open({ device: PHONE });
  await page.fill("#name", "Cy");
  await page.fill("#password", PASSWORD);
  await page.tap("#sign-in [value=create]");
  await page.waitForSelector("#gauge-vitality");
  assert.ok(!(await page.content()).includes(PASSWORD));
  assert.equal(await page.isVisible("#here"), false);
  await page.tap("#tabs [value=here]");
  await page.locator("#here button", { hasText: "satchel" }).tap();
  await page.waitForFunction(() => /look a canvas satchel[^<]*satchel/i.test(document.getElementById("log").textContent));
  const box = await page.locator("#entry").boundingBox();
  assert.ok(box.x + box.width <= PHONE.viewport.width && box.y + box.height <= PHONE.viewport.height);
}

export async function a_screen_reader_gets_words_in_place_of_tiles(t) {
  const page = await (await serve(t, "tests/browser/worlds/moor")).open();
  await page.click("#show-help");
  await page.check("#screen-reader");
  await page.keyboard.press("Escape");
  await page.waitForFunction(() => window.wire.heard.filter(({ text }) => text?.includes("your name?")).length === 2);
  await create(page, "Ana");
  await shows(page, "[aria-live=polite]", /\d+ vitality/);
  await page.waitForFunction(() => window.wire.heard.some(({ type }) => type === "tiles"));
  assert.equal(await page.isVisible("#stage"), false);
  assert.ok(!(await heard(page, "text")).at(-1).text.includes("\x1b"));
}
