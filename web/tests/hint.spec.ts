import { execFileSync } from "node:child_process";
import { type Workbench, expect, test } from "./workbench";

interface Hint {
  look: string;
  why: string[];
  so: string;
  illustration: { notes: { kind: string }[] };
}

const CORNERS = "mashu/3/3/i02";

function hoopsnake(...args: string[]) {
  return execFileSync("../target/debug/hoopsnake", args).toString().trim();
}

/** The page draws the number of a what-if's step in a disc, and not in brackets. */
async function expectSentences(bench: Workbench, sentences: string[]) {
  const shown = sentences.map((text) => text.replace(/\((\d+)\)/g, "$1"));
  await expect(bench.finding.locator("p:not(.aside)")).toHaveText(shown);
}

test("a hint gives away one part after another, and the board stays put", async ({ bench }) => {
  await bench.visit(`play=${CORNERS}&marks=`);
  const place = await bench.at(0, 0);
  await bench.press("Hint");
  await expect(bench.finding).toContainText("Where to look");
  await expect(bench.board.locator(".focus")).toBeAttached();
  await expect(bench.finding).not.toContainText("in a corner");
  await bench.press("Show why");
  await expect(bench.finding).toContainText("a black pearl in a corner");
  await expect(bench.board.locator(".line, .halo")).toHaveCount(0);
  await bench.press("Show the marks");
  await expect(bench.board.locator(".line")).toBeAttached();
  await expect(bench.page.getByRole("list", { name: "Key" })).toContainText("New marks");
  expect(await bench.at(0, 0)).toEqual(place);
  await bench.press("Where");
  await expect(bench.board.locator(".line")).toHaveCount(0);
  await bench.expectAddress(`play=${CORNERS}&marks=`);

  await bench.press("Marks", "Apply the marks");
  await expect(bench.finding).toContainText("Your move");
  await expect(bench.board.locator(".line")).toBeAttached();
  await bench.press("Undo");
  await expect(bench.board.locator(".line")).toHaveCount(0);
});

test("hint after hint is the program's walkthrough, with the notes that stay", async ({
  bench,
}) => {
  test.slow();
  const link = hoopsnake(..."generate slither 5x5 --difficulty medium --seed 1".split(" "));
  const { hints } = JSON.parse(hoopsnake("hint", link, "--steps", "--json")) as { hints: Hint[] };
  await bench.visit(`play=${link.split("?")[1]}&marks=`);
  let hasNotes = false;
  for (const { look, why, so, illustration } of hints) {
    await bench.press("Hint");
    await expectSentences(bench, [look]);
    expect((await bench.board.locator(".inside-note, .outside-note").count()) > 0).toBe(hasNotes);
    await bench.press("Why");
    await expectSentences(bench, why);
    await bench.press("Marks");
    await expectSentences(bench, [...why.slice(-1), so]);
    await bench.press("Apply the marks");
    hasNotes ||= illustration.notes.some(({ kind }) => kind.endsWith("side"));
  }
  await expect(bench.finding).toContainText("Solved");
});

test("a hint is near the solver's last stroke", async ({ bench }) => {
  // Each corner has a black pearl, and the two strokes are the same but for their direction.
  const grid = "masyu\nb.....b\n.......\nb.....b";
  const command = ["convert", "-", "--to", "link"];
  const link = execFileSync("../target/debug/hoopsnake", command, { input: grid }).toString();
  await bench.visit(`play=${link.trim().split("?")[1]}&marks=`);
  const middle = await bench.at(0, 3);
  for (const [from, to] of [
    [2, 4],
    [4, 2],
  ] as const) {
    await bench.drag([0, from], [0, to]);
    await expect(bench.board.locator(".line")).toBeAttached();
    await bench.press("Hint");
    const focus = await bench.board.locator(".focus").boundingBox();
    expect(Math.sign(focus!.x + focus!.width / 2 - middle.x)).toBe(Math.sign(to - from));
    await bench.press("Undo");
    await expect(bench.board.locator(".line")).toHaveCount(0);
  }
});

test("on a phone, a hint's words and the board are in sight together", async ({ bench }) => {
  await bench.page.setViewportSize({ width: 375, height: 667 });
  await bench.visit(`play=${CORNERS}&marks=`);
  await bench.press("Hint", "Show why", "Show the marks");
  await expect(bench.page.locator(".hint")).toBeInViewport({ ratio: 0.95 });
  await expect(bench.board).toBeInViewport({ ratio: 0.95 });
});

test("where there is no hint, the page says why", async ({ bench }) => {
  await bench.visit(`play=${CORNERS}&marks=aaab`);
  const place = await bench.at(0, 0);
  await bench.press("Hint");
  await expect(bench.finding).toContainText("Something is wrong");
  await expect(bench.board.locator(".mistakes")).toHaveAttribute("d", "M20 60h40");
  expect(await bench.at(0, 0)).toEqual(place);
  await bench.visit("play=mashu/3/3/000&marks=");
  await expect(bench.finding).toContainText("Your move");
  await bench.press("Hint");
  await expect(bench.finding).toContainText("No next step");
});

test("a hint stays until its lines are drawn", async ({ bench }) => {
  await bench.visit(`play=${CORNERS}&marks=`);
  await bench.press("Hint", "Marks");
  await expect(bench.finding).toContainText("What follows");
  await bench.drag([0, 0], [0, 1]);
  await bench.expectAddress(`play=${CORNERS}&marks=b`);
  await expect(bench.board.locator(".halo")).toBeAttached();
  await expect(bench.finding).toContainText("What follows");
  await bench.drag([0, 1], [0, 2]);
  await bench.drag([0, 0], [2, 0]);
  await expect(bench.finding).toContainText("Your move");
});
