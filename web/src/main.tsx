import { render } from "preact";
import { App } from "./app";
import { Desk, firstPuzzle } from "./desk";
import { ask } from "./engine/pool";
import { sentence } from "./parts";
import "./style/base.css";
import "./style/layout.css";
import "./style/picture.css";

/** Browsers limit how often an address may be rewritten. */
const ADDRESS_DELAY_MS = 120;

async function openDesk(address: string): Promise<Desk> {
  let notice = "";
  try {
    if (address) return new Desk(await ask(["sheet", address]));
  } catch (error) {
    notice = (error as Error).message;
  }
  return Object.assign(new Desk(await firstPuzzle()), { notice });
}

async function start(): Promise<void> {
  const desk = await openDesk(location.hash.slice(1));
  const catalogue = await ask(["catalogue"]);
  let timer: number | undefined;
  const draw = (): void => {
    document.title = `${desk.sheet.title} · hoopsnake`;
    render(<App desk={desk} catalogue={catalogue} />, document.body);
  };
  desk.onChange = () => {
    draw();
    clearTimeout(timer);
    const keep = (): void => history.replaceState(null, "", `#${desk.sheet.address}`);
    timer = window.setTimeout(keep, ADDRESS_DELAY_MS);
  };
  // The event has the address that was asked for, even if `keep` has just written over it.
  addEventListener("hashchange", ({ newURL }) => {
    const { hash } = new URL(newURL);
    if (hash) desk.go(hash.slice(1));
  });
  draw();
}

start().catch((error: Error) => {
  render(<p class="notice">{sentence(error.message)}</p>, document.body);
});
