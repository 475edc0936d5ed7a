import { useLayoutEffect, useState } from "preact/hooks";
import { ask } from "./pool";
import type { Answer, Name, Question } from "./protocol";

export interface Pending<T> {
  value?: T;
  error?: string;
  isBusy: boolean;
}

/** The answer to a question, if one is asked. A new question cancels the old one. */
export function useAnswer<N extends Name>(question: Question<N> | false): Pending<Answer<N>> {
  const key = JSON.stringify(question);
  const [last, setLast] = useState<{ key: string; value?: Answer<N>; error?: string }>();
  useLayoutEffect(() => {
    if (!question || last?.key === key) return;
    const controller = new AbortController();
    ask(question, controller.signal).then(
      (value) => setLast({ key, value }),
      (error: Error) => setLast({ key, error: error.message }),
    );
    return () => controller.abort();
  }, [key]);
  return last?.key === key ? { ...last, isBusy: false } : { isBusy: question !== false };
}
