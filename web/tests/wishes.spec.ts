import { execFileSync } from "node:child_process";
import { expect, test } from "./workbench";

/** The part of an address that names the puzzle which the program generates. */
function generated(wishes: string, input = "") {
  const command = `generate ${wishes} --seed 1`.split(" ");
  return execFileSync("../target/debug/hoopsnake", command, { input })
    .toString()
    .trim()
    .split("?")[1];
}

test("wishes give the same puzzle as in the program", async ({ bench }) => {
  const ring = ".###.\n#...#\n#.#.#\n#...#\n.###.";
  await bench.visit("edit=slither/3/3/");
  await bench.press("New");
  await bench.page.getByText("More wishes").click();
  await bench.page.getByLabel("Seed").fill("1");
  await bench.page.getByLabel("Clues on these cells").fill(ring);
  await bench.page.getByLabel("Without these clues").fill("0");
  await bench.page.getByLabel("Highest score").fill("3");
  await bench.press("Generate");
  const puzzle = generated("slither --clues-at - --without 0 --score 1-3", ring);
  await bench.expectAddress(`play=${puzzle}&marks=`);
});

test("a draft is completed, and that can be undone", async ({ bench }) => {
  await bench.visit("edit=mashu/4/4/i00000");
  await bench.press("Complete it");
  await bench.page.getByLabel("Seed").fill("1");
  await bench.press("Generate");
  await bench.expectAddress(`edit=${generated("--complete mashu/4/4/i00000")}`);
  await expect(bench.finding).toContainText("One solution");
  await bench.press("Undo");
  await bench.expectAddress("edit=mashu/4/4/i00000");
});

test("a wish that cannot be met gives its reason and the nearest puzzle", async ({ bench }) => {
  await bench.visit("edit=mashu/3/3/000");
  await bench.press("New");
  await bench.page.getByText("More wishes").click();
  await bench.page.getByLabel("The loop around these").fill("######\n######\n######");
  await bench.press("Generate");
  await expect(bench.page.getByText("Even with every clue that fits")).toBeVisible({
    timeout: 30_000,
  });
  await bench.press("Open the nearest");
  await expect(bench.finding).toContainText("One solution");
});

test("New finds a genre by a search, shows its rules, and remembers its settings", async ({
  bench,
}) => {
  await bench.visit();
  await bench.press("New");
  await bench.page.getByRole("searchbox").fill("ring ring");
  await expect(bench.page.getByRole("radio")).toHaveCount(1);
  await expect(bench.page.getByRole("dialog")).toContainText("Draw rectangles");
  await bench.page.getByRole("dialog").getByLabel("Rows").fill("60");
  await expect(bench.button("Generate")).toBeDisabled();
  await bench.page.getByRole("dialog").getByLabel("Rows").fill("4");
  await bench.press("Start blank");
  await expect(bench.page).toHaveTitle(/Ring-ring 4×10/);
  await bench.visit("edit=mashu/3/3/000");
  await bench.page.reload();
  await bench.press("New");
  await expect(bench.page.getByRole("radio", { name: "Ring-ring" })).toBeChecked();
  await expect(bench.page.getByRole("dialog").getByLabel("Rows")).toHaveValue("4");
});

test("generating shows its progress, and can be stopped", async ({ bench }) => {
  await bench.visit("edit=simpleloop/2/2/0");
  await bench.press("New");
  for (const side of ["Rows", "Columns"])
    await bench.page.getByRole("dialog").getByLabel(side).fill("7");
  await bench.page.getByLabel("Grade").selectOption("expert");
  await bench.press("Generate");
  await expect(bench.page.getByRole("progressbar")).not.toHaveAttribute("value", "0");
  await bench.press("Stop");
  await expect(bench.button("Generate")).toBeEnabled();
  await bench.expectAddress("edit=simpleloop/2/2/0");
});
