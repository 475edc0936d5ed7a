// The names of the rows and columns. The page draws them, so that they go with every picture.

import type { JSX } from "preact";
import type { Sheet } from "../engine/protocol";

/** The room that they take above and to the left of a picture, in its units. */
export const LABEL_ROOM = 22;

/** They stand beside a picture whose top and left are at `start`. */
export function Labels(props: { sheet: Sheet; cell: number; start: number }): JSX.Element {
  const { sheet, cell, start } = props;
  const out = start - 0.4 * LABEL_ROOM;
  const middles = (length: number): number[] =>
    Array.from({ length }, (_, index) => (index + 0.5) * cell);
  return (
    <g class="labels" aria-hidden="true">
      {middles(sheet.rows).map((y, row) => (
        <text key={`r${row}`} x={out} y={y}>{`r${row + 1}`}</text>
      ))}
      {middles(sheet.cols).map((x, col) => (
        <text key={`c${col}`} x={x} y={out}>{`c${col + 1}`}</text>
      ))}
    </g>
  );
}
