// Times the workbench from a key press to the frame that shows the new verdict, and weighs its build.
//
//     npm run bench -- FILE...       each FILE has a link to a puzzle on each line

import { readFileSync } from "node:fs";
import path from "node:path";
import { withWorkbench } from "./browser.js";
import { compressedBytes } from "./weight.js";

const EDITS = 4;

/**
 * Runs in the page. Each round makes an edit, and undoes it.
 * @param {number} rounds
 */
async function timeEdits(rounds) {
  const board = /** @type {Element} */ (document.querySelector("[role=application]"));
  const finding = () => document.querySelector("[role=status]")?.className ?? "";
  /** @type {(key: string, more?: KeyboardEventInit) => void} */
  const press = (key, more) =>
    void board.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, ...more }));
  /** @type {(act: () => void) => Promise<number | undefined>} */
  const time = (act) =>
    new Promise((resolve) => {
      const start = performance.now();
      let hasBegun = false;
      const observer = new MutationObserver(() => {
        hasBegun ||= finding().includes("busy");
        if (!hasBegun || finding().includes("busy")) return;
        observer.disconnect();
        requestAnimationFrame(() => resolve(performance.now() - start));
      });
      observer.observe(document.body, { subtree: true, attributes: true, childList: true });
      // An edit may change nothing, or be refused.
      setTimeout(() => hasBegun || resolve(void observer.disconnect()), 150);
      act();
    });
  const pause = () => new Promise((resolve) => setTimeout(resolve, 60));

  const times = [];
  for (let round = 0; round < rounds; round++) {
    for (const key of "ArrowRight ArrowDown ".repeat(3).trim().split(" ")) press(key);
    const edit = await time(() => press(document.querySelector(".keypad") ? "1" : " "));
    await pause();
    if (edit) times.push(edit, (await time(() => press("z", { ctrlKey: true }))) ?? NaN);
    await pause();
  }
  return times;
}

const files = process.argv.slice(2).map((file) => path.resolve(process.env.INIT_CWD ?? "", file));
await withWorkbench(async (browser, url) => {
  const page = await browser.newPage();
  console.log("| puzzles | how many | edits | median ms | 95th percentile | slowest |");
  console.log("|---|--:|--:|--:|--:|--:|");
  for (const file of files) {
    const queries = readFileSync(file, "utf8").match(/(?<=\?)\S+/g) ?? [];
    /** @type {number[]} */
    const times = [];
    for (const query of queries) {
      await page.goto("about:blank");
      await page.goto(`${url}#edit=${encodeURIComponent(query)}&v=1`);
      await page.getByText("Its grade is").waitFor();
      // Rooms are edited by their numbers.
      if (query.startsWith("country")) await page.getByRole("button", { name: "Number" }).click();
      times.push(...(await page.evaluate(timeEdits, EDITS)));
    }
    times.sort((a, b) => a - b);
    const shares = [0.5, 0.95, 1].map((share) => times[Math.ceil(share * times.length) - 1]);
    const cells = [path.parse(file).name, queries.length, times.length];
    console.log(`| ${[...cells, ...shares.map((ms) => ms?.toFixed(0))].join(" | ")} |`);
  }
});

console.log(`\nThe whole build is ${Math.round(compressedBytes() / 1000)} kB with gzip.`);
