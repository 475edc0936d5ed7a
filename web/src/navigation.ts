// Gives each document an entry in the browser's history, and keeps that entry's address up to date.

import type { Desk } from "./desk";

/** Browsers limit how often an address may be rewritten. */
const ADDRESS_DELAY_MS = 120;

/** The document of the present entry. The entry's address may lag behind it. */
export function idOfEntry(): string | undefined {
  return (history.state as { id?: string } | null)?.id;
}

/** Lets Back and Forward move the `desk`. The result must be called after each change to that. */
export function navigate(desk: Desk): () => void {
  let timer: number | undefined;
  let journeys = 0;
  const write = (): void => {
    const entry = [{ id: desk.work.id }, "", `#${desk.sheet.address}`] as const;
    if ([undefined, desk.work.id].includes(idOfEntry())) history.replaceState(...entry);
    else history.pushState(...entry);
  };
  addEventListener("popstate", () => {
    clearTimeout(timer);
    journeys++;
    void desk.resume(idOfEntry(), location.hash.slice(1)).then(() => {
      if (--journeys === 0) write();
    });
  });
  return () => {
    clearTimeout(timer);
    if (journeys > 0) return;
    if (idOfEntry() === desk.work.id) timer = window.setTimeout(write, ADDRESS_DELAY_MS);
    else write();
  };
}
