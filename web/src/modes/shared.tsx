// What the panels of several modes have.

import type { JSX } from "preact";
import type { Props } from "../app";
import type { Grade, Lines, Sheet } from "../engine/protocol";
import { type Pending, useAnswer } from "../engine/use-answer";
import { Button, Progress, useStateFor } from "../parts";

/** How many pictures are asked for at once. */
const PAGE = 20;

export function Size({ desk, catalogue }: Props): JSX.Element {
  const { rows, cols } = desk.sheet;
  const resize = (rows: number, cols: number): void => desk.edit({ kind: "size", rows, cols });
  const most = catalogue.mostRows;
  return (
    <div class="fields">
      <Side label="Rows" value={rows} most={most} onChange={(rows) => resize(rows, cols)} />
      <Side label="Columns" value={cols} most={most} onChange={(cols) => resize(rows, cols)} />
    </div>
  );
}

/** A size cuts clues off, so it takes effect only once it has been typed in full. */
function Side(props: {
  label: string;
  value: number;
  most: number;
  onChange: (value: number) => void;
}): JSX.Element {
  const [typed, setTyped] = useStateFor(String(props.value), String(props.value));
  return (
    <label>
      {props.label}
      <input
        type="number"
        min={1}
        max={props.most}
        required
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onChange={({ currentTarget: input }) =>
          input.reportValidity() && props.onChange(input.valueAsNumber)
        }
      />
    </label>
  );
}

export function Rules({ sheet }: { sheet: Sheet }): JSX.Element {
  return (
    <details open={sheet.mode === "play"}>
      <summary>Rules</summary>
      <p>
        {sheet.rules} {sheet.variants.flatMap(([rule, isOn]) => (isOn ? [rule] : [])).join(" ")}
      </p>
    </details>
  );
}

export function gradeSentence({ difficulty, score }: Grade): string {
  return `Its grade is ${difficulty}, ${score.toFixed(2)} out of 5.`;
}

export interface Gallery extends Pending<string> {
  index: number;
  hasNext: boolean;
  turnTo: (index: number) => void;
}

/** One at a time of a puzzle's solutions, or of random lines on a shape. */
export function useGallery(address: string, isShown: boolean, lines: Lines = {}): Gallery {
  const [index, turnTo] = useStateFor(address + JSON.stringify(lines), 0);
  const place = index % PAGE;
  // One more than a page tells whether another follows.
  const page = useAnswer(isShown && ["gallery", address, lines, index - place, PAGE + 1]);
  const svgs = page.value?.svgs ?? [];
  return { ...page, value: svgs[place], index, hasNext: place + 1 < svgs.length, turnTo };
}

export function Stepper({ gallery, noun }: { gallery: Gallery; noun: string }): JSX.Element {
  const { index, hasNext, turnTo } = gallery;
  if (gallery.error) return <Progress of={gallery} doing="" />;
  return (
    <div class="stepper">
      <Button
        label="Previous"
        icon="left"
        isBare
        disabled={index === 0}
        onClick={() => turnTo(index - 1)}
      />
      <span class={gallery.isBusy ? "working" : undefined} aria-live="polite">
        {gallery.isBusy || gallery.value ? `${noun} ${index + 1}` : "There is none"}
      </span>
      <Button
        label="Next"
        icon="right"
        isBare
        disabled={!hasNext && !gallery.isBusy}
        onClick={() => hasNext && turnTo(index + 1)}
      />
    </div>
  );
}
