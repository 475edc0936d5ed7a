// The browser's storage. A browser may refuse it to a page, and it may be full.

import { useState } from "preact/hooks";

/** There is no result if the storage has failed. */
export function stored<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** State that the browser remembers. It is the reader's taste, and so no part of a document. */
export function usePreference<T>(name: string, usual: T): [T, (value: T) => void] {
  const key = `hoopsnake-${name}`;
  const [value, setValue] = useState(
    () => stored((it) => JSON.parse(it.getItem(key) ?? "null") as T | null) ?? usual,
  );
  const keep = (value: T): void => {
    setValue(value);
    stored((it) => it.setItem(key, JSON.stringify(value)));
  };
  return [value, keep];
}
