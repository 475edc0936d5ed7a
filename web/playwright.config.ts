import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/browser.js";

const port = 4319;

export default defineConfig({
  testDir: "tests",
  reporter: "list",
  expect: { timeout: 15_000 },
  use: { baseURL: `http://127.0.0.1:${port}`, launchOptions },
  webServer: { command: `vite preview --host 127.0.0.1 --port ${port} --strictPort`, port },
});
