import { render } from "preact";
import { App } from "./app";
import { Desk } from "./desk";
import { ask } from "./engine/pool";
import { idOfEntry, navigate } from "./navigation";
import { sentence } from "./parts";
import "./style/base.css";
import "./style/layout.css";
import "./style/dialogs.css";
import "./style/picture.css";
import "./style/board.css";

async function start(): Promise<void> {
  const desk = await Desk.start(location.hash.slice(1), idOfEntry());
  const catalogue = await ask(["catalogue"]);
  const follow = navigate(desk);
  desk.onChange = () => {
    follow();
    document.title = `${desk.sheet.title} · hoopsnake`;
    render(<App desk={desk} catalogue={catalogue} />, document.body);
  };
  desk.onChange();
  // Only a page that is served securely can be kept for use offline.
  if (import.meta.env.PROD && "serviceWorker" in navigator)
    navigator.serviceWorker.register("./offline.js").catch(() => {});
}

start().catch((error: Error) => {
  render(<p class="notice">{sentence(error.message)}</p>, document.body);
});
