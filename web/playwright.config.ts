import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests",
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  // These only keep a failure from hanging.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  use: {
    viewport: { width: 1200, height: 800 },
    contextOptions: { reducedMotion: "reduce" },
    launchOptions: { executablePath: process.env.FOGBOW_BROWSER },
  },
});
