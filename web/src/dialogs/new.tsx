import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Props } from "../app";
import { ask } from "../engine/pool";
import type { Question } from "../engine/protocol";
import { Button, Dialog, Progress, capitalised } from "../parts";

export function NewDialog(props: Props & { onClose: () => void }): JSX.Element {
  const { desk, catalogue, onClose } = props;
  const form = useRef<HTMLFormElement>(null);
  const work = useRef<AbortController>(null);
  const [state, setState] = useState<{ isBusy: boolean; error?: string }>({ isBusy: false });
  const [genre, setGenre] = useState(desk.sheet.genre ?? "masyu");
  const [grade, setGrade] = useState("medium");
  useEffect(() => () => work.current?.abort(), []);

  const make = (isBlank: boolean): void => {
    if (!form.current?.reportValidity()) return;
    const data = new FormData(form.current);
    const field = (name: string): string => data.get(name) as string;
    const board = [genre, Number(field("rows")), Number(field("cols"))] as const;
    const seed = field("seed") || String(Math.floor(Math.random() * 2 ** 32));
    const question: Question<"blank" | "generate"> = isBlank
      ? ["blank", ...board]
      : ["generate", ...board, grade, seed];
    work.current?.abort();
    work.current = new AbortController();
    setState({ isBusy: true });
    ask(question, work.current.signal).then(
      (sheet) => {
        desk.show(sheet);
        onClose();
      },
      (error: Error) => setState({ isBusy: false, error: error.message }),
    );
  };

  const side = (label: string, name: string): JSX.Element => (
    <label>
      {label}
      <input
        name={name}
        type="number"
        min={1}
        max={catalogue.mostRows}
        defaultValue={10}
        required
      />
    </label>
  );
  return (
    <Dialog title="New puzzle" onClose={onClose}>
      <form
        ref={form}
        onSubmit={(event) => {
          event.preventDefault();
          make(false);
        }}
      >
        <div class="fields">
          <label class="wide">
            Genre
            <select
              name="genre"
              value={genre}
              onChange={(e) => setGenre(e.currentTarget.value)}
              autofocus
            >
              {catalogue.genres.map(([name, title]) => (
                <option key={name} value={name}>
                  {title}
                </option>
              ))}
            </select>
          </label>
          {side("Rows", "rows")}
          {side("Columns", "cols")}
          <label>
            Grade
            <select value={grade} onChange={(e) => setGrade(e.currentTarget.value)}>
              {catalogue.difficulties.map((name) => (
                <option key={name} value={name}>
                  {capitalised(name)}
                </option>
              ))}
            </select>
          </label>
          <label>
            Seed
            <input name="seed" inputmode="numeric" placeholder="random" autocomplete="off" />
          </label>
        </div>
        <Progress of={state} doing="Generating" />
        <div class="row">
          <Button label="Start blank" onClick={() => make(true)} />
          <button class="primary">Generate</button>
        </div>
      </form>
    </Dialog>
  );
}
