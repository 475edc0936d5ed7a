// The browser that tests, pictures and the benchmark use.

import { existsSync } from "node:fs";
import path from "node:path";
import { chromium } from "@playwright/test";
import { preview } from "vite";

const folders = process.env.PATH?.split(path.delimiter) ?? [];

/** The Chromium on the path or, if there is none, Playwright's own. */
export const launchOptions = {
  executablePath: folders.map((folder) => path.join(folder, "chromium")).find(existsSync),
};

/**
 * Serves the build, and shows `use` a browser and the page's address.
 * @param {(browser: import("@playwright/test").Browser, url: string) => Promise<void>} use
 */
export async function withWorkbench(use) {
  const root = path.dirname(import.meta.dirname);
  const server = await preview({ root, preview: { host: "127.0.0.1" } });
  const browser = await chromium.launch(launchOptions);
  try {
    await use(browser, server.resolvedUrls?.local[0] ?? "");
  } finally {
    await browser.close();
    await server.close();
  }
}
