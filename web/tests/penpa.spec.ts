import { expect, test } from "./workbench";

const SOLVERS = { name: "Penpa+ for solvers" };

test("the Penpa+ link for solvers has an answer check", async ({ bench }) => {
  await bench.visit("edit=mashu/3/3/i02");
  await bench.press("Share");
  await expect(bench.page.getByRole("textbox", SOLVERS)).toHaveValue(/#m=solve&p=.+&a=./);
});

test("a Penpa+ link says why it has no answer check", async ({ bench }) => {
  await bench.visit("edit=mashu/3/3/000");
  await bench.press("Share");
  await expect(bench.page.getByRole("dialog")).toContainText("has several solutions");
  await expect(bench.page.getByRole("textbox", SOLVERS)).toHaveValue(/#m=solve&p=[^&]+$/);
});
