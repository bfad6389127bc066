import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { type Page, test as base, expect } from "@playwright/test";

export const program = process.env.FOGBOW ?? "fogbow";

export class Site {
  readonly folder = mkdtempSync(join(tmpdir(), "fogbow-"));
  url = "";
  private process?: ChildProcess;

  /** On the same port as before, if it has run before. */
  async start() {
    const port = this.url ? new URL(this.url).port : "0";
    const flags = ["--port", port, "--db", join(this.folder, "games.db"), "--threads", "2"];
    const server = spawn(program, ["serve", ...flags], { stdio: ["ignore", "pipe", "inherit"] });
    this.process = server;
    this.url = /http\S+/.exec(String(await once(server.stdout, "data")))![0];
  }

  async kill() {
    this.process!.kill("SIGKILL");
    await once(this.process!, "exit");
  }
}

/** Fails the test on a script's error, a breach of the page's policy, or a request to anywhere else. */
function watch(page: Page, site: Site, faults: string[]) {
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => {
    if (message.type() === "error" && !message.text().includes("Failed to load")) faults.push(message.text());
  });
  page.on("request", (request) => {
    if (request.url().startsWith("http") && !request.url().startsWith(site.url)) faults.push(request.url());
  });
}

export const test = base.extend<{ site: Site; faults: string[]; friend: Page }>({
  faults: [[], { option: true }],
  site: async ({ page, faults }, use) => {
    const site = new Site();
    await site.start();
    watch(page, site, faults);
    await use(site);
    await site.kill();
    rmSync(site.folder, { recursive: true });
    expect(faults.splice(0)).toEqual([]);
  },
  friend: async ({ browser, site, faults }, use) => {
    const context = await browser.newContext({
      viewport: { width: 390, height: 800 },
      hasTouch: true,
      isMobile: true,
      colorScheme: "dark",
    });
    const page = await context.newPage();
    watch(page, site, faults);
    await use(page);
    await context.close();
  },
});

export async function startGame(page: Page, site: Site, choices: Record<string, string>, fen?: string) {
  await page.goto(site.url);
  for (const [name, value] of Object.entries({ side: "white", ...choices }))
    await page.selectOption(`[name=${name}]`, value);
  if (fen) {
    await page.getByText("Start from a position").click();
    await page.fill("[name=fen]", fen);
  }
  await page.getByRole("button", { name: "Play" }).click();
}

export async function invite(
  page: Page,
  friend: Page,
  site: Site,
  choices: Record<string, string> = {},
  fen?: string,
) {
  await startGame(page, site, { opponent: "friend", ...choices }, fen);
  await friend.goto(await page.getByLabel("Invitation link").inputValue());
  await friend.getByLabel("Your name").fill("<i>Bob</i>");
  await friend.getByRole("button", { name: "Join" }).click();
  await expect(page.getByText("<i>Bob</i>", { exact: true })).toBeVisible();
}

export async function centreOf(page: Page, square: string): Promise<[number, number]> {
  await page.locator("cg-board").scrollIntoViewIfNeeded();
  const box = (await page.locator("cg-board").boundingBox())!;
  const flipped = (await page.locator(".orientation-black").count()) > 0;
  const [file, rank] = [square.charCodeAt(0) - 97, Number(square[1]) - 1];
  return [
    box.x + (((flipped ? 7 - file : file) + 0.5) * box.width) / 8,
    box.y + (((flipped ? rank : 7 - rank) + 0.5) * box.height) / 8,
  ];
}

/** By two clicks, or two taps on a phone. */
export async function touch(page: Page, uci: string) {
  const isPhone = await page.evaluate(() => navigator.maxTouchPoints > 0);
  for (const square of [uci.slice(0, 2), uci.slice(2, 4)]) {
    const centre = await centreOf(page, square);
    await (isPhone ? page.touchscreen.tap(...centre) : page.mouse.click(...centre));
  }
}

export async function move(page: Page, uci: string, san: string) {
  await expect(page.getByRole("status")).toContainText("Your move");
  await touch(page, uci);
  await expect(page.locator(".move-list")).toContainText(san);
}

export const viewOf = (page: Page) => page.locator(".board").getAttribute("data-view");
