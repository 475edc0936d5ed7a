import { execFileSync } from "node:child_process";
import { expect, test } from "./workbench";

test("a puzzle is played with a check", async ({ bench }) => {
  await bench.visit("edit=mashu/3/3/i02");
  await bench.press("Play");
  await expect(bench.finding).toContainText("Your move");
  await bench.drag([1, 0], [1, 1]);
  await bench.expectAddress("play=mashu/3/3/i02&marks=aaab");
  await bench.press("Check");
  await expect(bench.finding).toContainText("is no part of the solution");
  await bench.press("Undo");
  await bench.expectAddress("play=mashu/3/3/i02&marks=");
  await bench.drag([0, 0], [0, 2], [2, 2], [2, 0], [0, 0]);
  await expect(bench.finding).toContainText("Solved");
});

test("a game survives a reload, and a look at the editor", async ({ bench }) => {
  await bench.visit("play=slither/5/3/gc8dh612&marks=");
  await bench.drag([-0.5, -0.5], [-0.5, 1.5]);
  await bench.press("No line");
  await bench.drag([0.5, 0.1]);
  await bench.expectAddress("play=slither/5/3/gc8dh612&marks=bbaaaac");
  const before = await bench.board.locator("g").innerHTML();
  await bench.page.reload();
  await expect.poll(() => bench.board.locator("g").innerHTML()).toBe(before);
  await bench.press("Edit");
  await expect(bench.finding).toContainText("One solution");
  await bench.press("Play");
  await expect.poll(() => bench.board.locator("g").innerHTML()).toBe(before);
});

test("a generated puzzle shows the program's score, in Play and in Edit", async ({ bench }) => {
  const command = "generate masyu 10x10 --seed 5 --json".split(" ");
  const json = execFileSync("../target/debug/hoopsnake", command).toString();
  const { difficulty, score } = JSON.parse(json) as { difficulty: string; score: number };
  const grade = `Its grade is ${difficulty}, ${score.toFixed(2)} out of 5`;
  await bench.visit("edit=mashu/3/3/000");
  await bench.press("New");
  await bench.page.getByLabel("Seed").fill("5");
  await bench.press("Generate");
  await expect(bench.page.getByText(grade)).toBeVisible();
  await bench.press("Edit");
  await expect(bench.finding).toContainText(grade);
});

test("labels stay through a reload, and a stroke still lands where it is aimed", async ({
  bench,
}) => {
  const labels = bench.board.locator(".labels text");
  await bench.visit("play=slither/5/3/gc8dh612&marks=");
  await expect(labels).toHaveCount(0);
  await bench.press("Row and column labels");
  await bench.page.reload();
  await expect(labels).toHaveText(["r1", "r2", "r3", "c1", "c2", "c3", "c4", "c5"]);
  await bench.drag([-0.5, -0.5], [-0.5, 1.5]);
  await bench.expectAddress("play=slither/5/3/gc8dh612&marks=bb");
  await bench.press("Row and column labels");
  await expect(labels).toHaveCount(0);
});

test("a seed gives the same puzzle as the program, in every fifth genre", async ({ bench }) => {
  await bench.visit();
  await bench.press("New");
  const genres = await bench.page
    .locator("[name=genre] option")
    .evaluateAll((options: HTMLOptionElement[]) => options.map((option) => option.value));
  await bench.press("Close");
  expect(genres).toContain("slalom");
  for (const genre of genres.filter((_, index) => index % 5 === 0)) {
    const seed = "18446744073709551557";
    const command = `generate ${genre} 7x8 --difficulty easy --seed ${seed}`.split(" ");
    const link = execFileSync("../target/debug/hoopsnake", command).toString().trim();
    await bench.press("New");
    const dialog = bench.page.getByRole("dialog");
    await dialog.getByLabel("Genre").selectOption(genre);
    await dialog.getByLabel("Rows").fill("7");
    await dialog.getByLabel("Columns").fill("8");
    await dialog.getByLabel("Grade").selectOption("easy");
    await dialog.getByLabel("Seed").fill(seed);
    await bench.press("Generate", "Share");
    await expect(bench.page.getByRole("textbox", { name: "puzz.link" })).toHaveValue(link);
    await bench.press("Close");
  }
});
