// Boards whose signs point, stand on edges or lie on the rim are set by hand, and then played.

import { execFileSync } from "node:child_process";
import { type Workbench, expect, test } from "./workbench";

type Cells = [number, number][];

/** The part of a link that holds the puzzle of this plain text. */
function link(text: string) {
  const command = ["convert", "-", "--to", "link"];
  const url = execFileSync("../target/debug/hoopsnake", command, { input: text }).toString();
  return url.trim().split("?")[1];
}

async function use(bench: Workbench, tool: string, cells: Cells, ...keys: string[]) {
  await bench.press(tool);
  await bench.drag(...cells);
  await bench.keys(...keys);
}

// prettier-ignore
const RING: Cells = [[0, 0], [0, 2], [2, 2], [2, 0], [0, 0]];

// prettier-ignore
const GENRES: [string, [string, Cells, ...string[]][], string, Cells[]][] = [
  ["geradeweg", [["Number", [[0, 0]], "2"], ["Number", [[2, 2]], "?"]], "2 . .\n. . .\n. . ?", [RING]],
  [
    "midloop",
    [["Dot", [[1, 0]]], ["Dot on an edge", [[0, 0], [0, 1]]]],
    "oe . .\no . .\n. . .",
    [[[0, 0], [0, 1], [2, 1], [2, 0], [0, 0]]],
  ],
  ["castle", [["White wall", [[1, 1]], "0", "Shift+ArrowDown"]], ". . .\n. w0s .\n. . .", [RING]],
  [
    "nagare",
    [["Arrow", [[0, 1], [0, 2]]], ["Arrow", [[2, 1], [2, 0]]], ["Block", [[1, 1]]]],
    ". e .\n. x .\n. w .",
    [RING],
  ],
  [
    "icebarn",
    [
      ["Ice", [[1, 1]]],
      ["Entrance", [[1, -1], [1, 0]]],
      ["Exit", [[2, 1], [3, 1]]],
      ["Arrow on an edge", [[0, 2], [0, 1]]],
    ],
    ". . w\nin:w i .\n. out:s .",
    [[[1, 0], [1, 2], [0, 2], [0, 1], [2, 1]]],
  ],
  [
    "tapaloop",
    [["Clue", [[0, 0]], "3"]],
    "3 . .\n. . .\n. . .",
    [[[0, 1], [1, 1], [1, 0], [2, 0], [2, 2], [0, 2], [0, 1]]],
  ],
  [
    "myopia",
    [["Clue", [[0, 0]], "Shift+ArrowUp", "Shift+ArrowLeft"]],
    "nw . .\n. . .\n. . .",
    [[[-0.5, -0.5], [-0.5, 2.5], [2.5, 2.5], [2.5, -0.5], [-0.5, -0.5]]],
  ],
  [
    "roundtrip",
    [["Number", [[0, -1]], "3"], ["Number", [[3, 2]], "3"]],
    "3w . .\n. . .\n. . 3s",
    [RING],
  ],
  ["mukkonn", [["Block", [[1, 1]]], ["Number right", [[0, 0]], "2"]], "2e . .\n. x .\n. . .", [RING]],
  [
    "haisu",
    [["Start", [[0, 2]]], ["Goal", [[2, 0]]], ["Number", [[1, 1]], "1"]],
    ". . s\n. 1 .\ng . .\n\na a a\na a a\na a a",
    [[[0, 2], [0, 0], [1, 0], [1, 2], [2, 2], [2, 0]]],
  ],
  [
    "kurarin",
    [["White dot on a corner", [[0.5, 0.5]]]],
    "wse . .\n. . .\n. . .",
    [RING],
  ],
  [
    "numlin",
    [["Number", [[0, 0]], "1"], ["Number", [[2, 2]], "1"], ["Number", [[1, 0]], "2"], ["Number", [[2, 1]], "2"]],
    "1 . .\n2 . .\n. 2 1",
    [[[0, 0], [0, 2], [2, 2]], [[1, 0], [2, 0], [2, 1]]],
  ],
];

for (const [genre, signs, grid, lines] of GENRES) {
  test(`a ${genre} is set and played`, async ({ bench }) => {
    await bench.visit();
    await bench.press("New");
    const dialog = bench.page.getByRole("dialog");
    await bench.chooseGenre(genre);
    await dialog.getByLabel("Rows").fill("3");
    await dialog.getByLabel("Columns").fill("3");
    await bench.press("Start blank");
    for (const [tool, cells, ...keys] of signs) await use(bench, tool, cells, ...keys);
    await bench.expectAddress(`edit=${link(`${genre}\n${grid}`)}`);
    await bench.press("Play");
    await expect(bench.finding).toContainText("Your move");
    for (const line of lines) await bench.drag(...line);
    if (genre === "kurarin") await use(bench, "Shade", [[1, 1]]);
    await expect(bench.finding).toContainText("Solved");
  });
}
