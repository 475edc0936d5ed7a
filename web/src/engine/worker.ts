// Is sent the compiled engine, and then answers one question after another.

import * as engine from "../../generated/engine";
import type { Name, Reply } from "./protocol";

function answer([name, ...args]: [Name, ...unknown[]]): Reply {
  try {
    return { value: Reflect.apply(engine[name], undefined, args) };
  } catch (error) {
    const hasCrashed = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    const message = hasCrashed ? "the engine has stopped, perhaps for lack of memory" : undefined;
    return { error: message ?? (error as Error).message, hasCrashed };
  }
}

onmessage = ({ data }: MessageEvent<WebAssembly.Module | [Name, ...unknown[]]>) => {
  if (data instanceof WebAssembly.Module) engine.initSync({ module: data });
  else postMessage(answer(data));
};
