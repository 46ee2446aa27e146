// The tile view, in a wilderness and in a rule world.
import assert from "node:assert/strict";
import { create, heard, loam, PATIENCE, serve, shows, type } from "./support.js";

const KEEP = "tests/browser/worlds/keep/keep.q";

/** By its distance from the player, who must be still. `across` tiles fit the canvas. */
async function clickTile(page, across, east, south) {
  const { width, height } = await page.locator("#stage").boundingBox();
  const size = Math.round(Math.min(width, height) / across);
  await page.click("#stage", { position: { x: width / 2 + east * size, y: height / 2 + south * size } });
}

/**
 * In the page: how many tiles east of the player the keep's banner is drawn. It is two tiles of the
 * map's own image, red then blue, and the second is flipped.
 */
function findBanner() {
  window.banner = () => {
    const canvas = document.getElementById("stage");
    const { data } = canvas.getContext("2d").getImageData(0, canvas.height >> 1, canvas.width, 1);
    const reds = [];
    for (let x = 0; x < canvas.width; x++) if (data.subarray(4 * x, 4 * x + 3).join() === "200,0,100") reds.push(x);
    const size = (reds.at(-1) + 1 - reds[0]) / 2;
    return Math.round(10 * ((reds[0] - canvas.width / 2) / size + 0.5)) / 10;
  };
}

const bannerAt = (page, tiles) => page.waitForFunction((tiles) => window.banner() === tiles, tiles);

export async function a_rule_world_is_drawn_and_played(t) {
  const server = await serve(t, KEEP), page = await server.open({ before: (page) => page.addInitScript(findBanner) });
  await create(page, "Ana");

  await t.test("the map's own tiles are drawn, and only its images are served", async () => {
    await bannerAt(page, 2);
    const { images } = await (await page.request.get(`${server.url}/art/tilesets.json`)).json();
    assert.deepEqual(images, ["art/0.png", null, null]);
  });

  await t.test("a step is shown before it is sent, and brings one new column", async () => {
    await page.evaluate(() => void (window.wire.hold = new Promise((release) => (window.wire.release = release))));
    await page.keyboard.press("Escape");
    await page.keyboard.press("ArrowLeft");
    await bannerAt(page, 3);
    await page.evaluate(() => window.wire.release());
    await shows(page, "#place", "(7, 8)");
    await page.keyboard.press("d");
    await shows(page, "#place", "(8, 8)");
    const [first, west, east] = await heard(page, "tiles");
    assert.equal(first.cells.length, 18 * 17);
    assert.deepEqual(west.cells, []);
    assert.deepEqual(east.cells.map(([x]) => x), Array(17).fill(17));
  });

  await t.test("a refused step walks back", async () => {
    await page.click("#actions [value=root]");
    await shows(page, "#inventory", "true");
    await page.evaluate(() => void (window.wire.hold = new Promise((release) => (window.wire.release = release))));
    await page.press("#stage", "ArrowLeft");
    await bannerAt(page, 3);
    await page.evaluate(() => window.wire.release());
    await shows(page, "#log", "You are rooted.");
    await bannerAt(page, 2);
    await type(page, "root");
    await shows(page, "#inventory", "false");
  });

  await t.test("an action is done to the creature that was clicked", async () => {
    await clickTile(page, 19, -3, 2);
    await page.click("#actions [value='poke…']");
    await shows(page, "#log", /\[hit\] 3 \(rat-\d+\)/);
  });

  await t.test("a click walks through the door", async () => {
    await clickTile(page, 19, -2, -6);
    await shows(page, "#place", "(6, 2)");
  });

  await t.test("a guest needs only a name, and is heard", async () => {
    const guest = await server.open();
    await guest.fill("#name", "Bo");
    await guest.click("#as-guest");
    await shows(page, "#here", "Bo");
    await type(guest, "password one two");
    await shows(guest, "#log", "no password");
    await type(guest, "chat say <b>hi</b>");
    await shows(page, "#chat", "Bo: <b>hi</b>");
  });
}

export async function a_ticket_in_the_address_logs_in(t) {
  const server = await serve(t, KEEP, (text) => text.replace('players="10"', 'accounts="site"'));
  const ticket = await loam("ticket", "--account", "7", "--name", "Cy");
  const page = await server.open({ path: `/#ticket=${ticket}` });
  await shows(page, "#character", "Cy");
  assert.equal(new URL(page.url()).hash, "");
}

export async function a_wilderness_sends_what_is_seen_and_then_changes(t) {
  const server = await serve(t, "tests/browser/worlds/moor"), page = await server.open();
  const told = async (condition) => {
    for (const end = Date.now() + PATIENCE; !(await heard(page, "tiles")).some(condition); await page.waitForTimeout(50))
      assert.ok(Date.now() < end, `No message had ${condition}`);
  };
  const standsAt = (x, y) => told(({ at }) => at.x === x && at.y === y);
  await create(page, "Ana");
  await page.waitForSelector("#stage");
  await page.keyboard.press("Escape");
  await page.keyboard.press("ArrowUp");
  await standsAt(0, 1);

  const [first, ...later] = await heard(page, "tiles");
  const sees = ({ at, seen }, [x, y]) => (seen[y - at.y + 10] >> (x - at.x + 10)) & 1;
  assert.equal(first.cells.length, first.seen.flatMap((row) => row.toString(2).match(/1/g) ?? []).length);
  assert.ok(first.cells.every((cell) => sees(first, cell)) && !sees(first, [-9, 4]), "the wood hides its middle");
  assert.deepEqual(first.enter.map(({ name }) => name).sort(), ["a heron", "a red fox"]);
  assert.ok(later.at(-1).cells.length > 0 && later.at(-1).cells.every((cell) => !sees(first, cell)));
  assert.deepEqual(later.at(-1).enter, []);
  assert.doesNotMatch(await page.textContent("#log"), /@/, "the minimap is left out");

  const bo = await server.telnet("Bo");
  bo.type("south");
  await told(({ enter }) => enter.some(({ name, at }) => name === "Bo" && at.y === -1));
  bo.type("quit");
  await told(({ leave }) => leave.length === 1);

  await page.emulateMedia({ reducedMotion: "reduce" });
  await clickTile(page, 21, -1, -2);
  await standsAt(-1, 3);
  await page.click("#exits [value=down]");
  await shows(page, "#log", "<img src=x onerror=alert(1)>");
  await page.waitForSelector("#stage", { state: "hidden" });
}
