// A solver's view, which gives nothing away until it is asked to.

import type { JSX } from "preact";
import type { Props } from "../app";
import { Stage } from "../board/stage";
import type { Help, Judgement } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import { Button, Finding, Progress, sentence, useStateFor } from "../parts";
import { Rules } from "./shared";

export function PlayMode(props: Props): JSX.Element {
  const { desk } = props;
  const { sheet } = desk;
  const [asked, setAsked] = useStateFor<"check" | "hint" | "">(sheet.address, "");
  const check = useAnswer(["check", sheet.address]);
  const hint = useAnswer(asked === "hint" && ["hint", sheet.address]);
  const isTold = asked === "check" || check.value?.status === "solved";
  const judgement = isTold ? check.value : undefined;
  const svg = hint.value?.svg ?? (judgement?.status === "unfinished" ? undefined : judgement?.svg);
  const next = hint.value?.address;

  return (
    <>
      <Stage {...props} svg={svg} isBusy={false} />
      <aside>
        <section>
          <Standing hint={hint.value} judgement={judgement} />
          {asked === "check" && <Progress of={check} doing="Checking" />}
          <Progress of={hint} doing="Looking for the easiest step" />
          <div class="row">
            <Button label="Check" onClick={() => setAsked("check")} />
            <Button
              label={next ? "Take this step" : "Hint"}
              isPrimary
              onClick={() => (next ? desk.go(next) : setAsked("hint"))}
            />
          </div>
        </section>
        <section>
          <h2>{sheet.title}</h2>
          <Rules sheet={sheet} />
        </section>
      </aside>
    </>
  );
}

function Standing({ hint, judgement }: { hint?: Help; judgement?: Judgement }): JSX.Element {
  const told = (sentences: string[]): JSX.Element[] =>
    sentences.map((text) => <p key={text}>{sentence(text)}</p>);
  if (judgement?.status === "solved") return <Finding tone="good" title="Solved" />;
  if (hint) {
    return (
      <Finding
        tone={hint.technique ? "plain" : "bad"}
        title={hint.technique ? `Hint (${hint.technique})` : "No next step"}
      >
        {told(hint.sentences)}
      </Finding>
    );
  }
  switch (judgement?.status) {
    case "wrong":
      return (
        <Finding tone="bad" title="Something is wrong">
          {told(judgement.sentences)}
        </Finding>
      );
    case "unfinished":
      return <Finding tone="good" title="Right so far" />;
    case undefined:
      return (
        <Finding tone="plain" title="Your move">
          Check your marks, or ask for a hint, at any time.
        </Finding>
      );
  }
}
