import { expect, test } from "./workbench";

const MASYU = "mashu/3/3/i02";

test("a pasted link is solved", async ({ bench }) => {
  await bench.visit();
  await bench.paste("Try https://puzz.link/p?slither/5/3/gc8dh612 today");
  await bench.expectAddress("edit=slither/5/3/gc8dh612");
  await expect(bench.finding).toContainText("One solution");
  await expect(bench.board.locator(".line")).toHaveAttribute("d", /^M0 0H120/);
});

test("an ambiguous puzzle is mended by a suggested clue", async ({ bench }) => {
  await bench.visit("edit=mashu/4/3/i002");
  await expect(bench.finding).toContainText("One solution");
  await bench.press("Eraser");
  await bench.drag([2, 3]);
  await expect(bench.finding).toContainText("Exactly 7");
  await expect(bench.board.locator(".open")).toBeAttached();
  await bench.press("Suggest clues");
  await bench
    .button(/^Add the/)
    .first()
    .click();
  await expect(bench.finding).toContainText("One solution");
});

test("solutions are stepped through, and shown as heat", async ({ bench }) => {
  await bench.visit("edit=mashu/4/3/i000");
  await bench.press("Solutions");
  const seen = new Set<string | null>();
  for (let number = 1; number <= 7; number++) {
    if (number > 1) await bench.press("Next");
    await expect(bench.page.getByText(`Solution ${number}`)).toBeVisible();
    const line = () => bench.board.locator("svg:not(:has(.open)) > .line").getAttribute("d");
    await expect.poll(async () => seen.add(await line()).size).toBe(number);
  }
  await expect(bench.button("Next")).toBeDisabled();
  await bench.press("Heat map");
  await expect(bench.board.locator(".heat").first()).toBeAttached();
});

test("redundant and conflicting clues can be removed", async ({ bench }) => {
  await bench.visit("edit=mashu/3/3/k0k");
  await bench.press("Redundant clues", "Remove 2 clues together");
  await expect(bench.page.getByText("No clue is redundant.")).toBeVisible();
  await bench.visit("edit=mashu/3/3/i60");
  await expect(bench.finding).toContainText("No solution");
  await bench.press("Remove the black pearl at 2,2");
  await expect(bench.finding).toContainText("Exactly 2");
});

test("a drag is undone and redone as one step", async ({ bench }) => {
  await bench.visit("edit=mashu/3/3/000");
  await bench.drag([1, 0], [1, 2]);
  await bench.expectAddress("edit=mashu/3/3/0d0");
  await bench.page.keyboard.press("Control+z");
  await bench.expectAddress("edit=mashu/3/3/000");
  await bench.press("Redo");
  await bench.expectAddress("edit=mashu/3/3/0d0");
});

const TYPED: [string, string[], string][] = [
  ["mashu/2/2/00", ["ArrowRight", "Space", "t", "Shift+ArrowDown"], "mashu/2/2/3i"],
  ["yajilin/2/2/d", ["1", "2", "Shift+ArrowDown"], "yajilin/2/2/2cc"],
  [
    "country/2/2/00j",
    ["ArrowRight", "Shift+ArrowDown", "Shift+ArrowDown", "2"],
    "country/2/2/o0g2",
  ],
  ["simpleloop/2/2/0", ["ArrowDown", "Space"], "simpleloop/2/2/4"],
  ["slalom/d/3/2/9/0", ["ArrowDown", "ArrowRight", "Space"], "slalom/d/3/2/714g/0"],
  ["snake/2/2/00j", ["Space", "ArrowUp", "2"], "snake/2/2/i02i"],
  ["slither/2/2/j", ["3", "ArrowRight", "?", "ArrowDown", "1", "Delete"], "slither/2/2/3.h"],
];
for (const [blank, keys, result] of TYPED) {
  test(`${blank} is edited by keyboard`, async ({ bench }) => {
    await bench.visit(`edit=${blank}`);
    await bench.keys(...keys);
    await bench.expectAddress(`edit=${result}`);
  });
}

test("an edit that makes no sense is explained", async ({ bench }) => {
  await bench.visit("edit=slither/2/2/j");
  await bench.keys("7");
  await expect(bench.page.getByRole("alert")).toContainText("Slitherlink has no numbers above 4");
});

test("a new edit cancels a count that would never end", async ({ bench }) => {
  await bench.visit(`edit=mashu/30/30/${"0".repeat(300)}`);
  await expect(bench.finding).toContainText("Counting");
  await expect.poll(() => bench.page.workers().length).toBeGreaterThan(3);
  const workers = bench.page.workers();
  await bench.paste(MASYU);
  await expect(bench.finding).toContainText("One solution");
  await expect.poll(() => workers.some((old) => !bench.page.workers().includes(old))).toBe(true);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("a number is set by touch, and nothing sticks out", async ({ bench }) => {
    await bench.visit("edit=yajilin/2/2/d");
    const { x, y } = await bench.at(1, 0);
    await bench.page.touchscreen.tap(x, y);
    await bench.button("1").tap();
    await bench.button("Point up").tap();
    await bench.expectAddress("edit=yajilin/2/2/b11a");
    expect(await bench.page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
});

test("a board is resized, and takes its genre's variant", async ({ bench }) => {
  await bench.visit("edit=mashu/3/3/i02");
  await bench.page.getByLabel("Columns").fill("4");
  await bench.page.getByLabel("Columns").press("Enter");
  await bench.page.getByLabel("The loop visits every cell.").click();
  await bench.expectAddress("edit=mashu/f/4/3/i006");
});

test("each of a genre's variants has its own box", async ({ bench }) => {
  await bench.visit("edit=koburin/o/4/4/kbn");
  await bench.page.getByLabel("touch its corners").click();
  await bench.expectAddress("edit=koburin/om/4/4/kbn");
  await bench.page.getByLabel("outside the loop").click();
  await bench.expectAddress("edit=koburin/m/4/4/kbn");
});
