import { expect, test } from "./workbench";

test("a square of 5x5 that is drawn has 9349 loops", async ({ bench }) => {
  await bench.visit();
  await bench.press("Shape", "Clear");
  await expect(bench.finding).toHaveText("Loops0");
  for (let row = 1; row <= 5; row++) await bench.drag([row, 2], [row, 6]);
  await expect(bench.finding).toHaveText("Loops9349");

  const first = await bench.board.locator(".line").getAttribute("d");
  await expect(bench.button("Next")).toBeEnabled();
  await bench.press("Next");
  await expect(bench.board.locator(".line")).not.toHaveAttribute("d", first ?? "");
});

test("counts past 64 bits are exact, and one too large is estimated or refused", async ({
  bench,
}) => {
  await bench.visit();
  await bench.paste("12x12");
  await bench.press("1. Shape 12×12");
  await expect(bench.finding).toContainText("109331355810135629946698361371");
  await bench.paste("24x24");
  await bench.press("1. Shape 24×24");
  await expect(bench.finding).toContainText(/Estimated at about \d\.\de127, give or take/);
  await bench.paste("70x70");
  await bench.press("1. Shape 70×70");
  await expect(bench.finding).toContainText("more than the 1 GiB");
});

test("paths and Hamiltonian lines are counted too, and by length", async ({ bench }) => {
  await bench.visit("shape=111-111-111");
  await bench.press("Lengths");
  await expect(bench.page.getByRole("cell")).toHaveText(["4", "4", "6", "4", "8", "5"]);
  await bench.press("Paths");
  await expect(bench.finding).toContainText("322");
  await bench.page.getByLabel("through every cell").check();
  await expect(bench.finding).toHaveText("Hamiltonian paths20");
});
