// Runs each question in a worker of its own, so that the page never waits.
//
// A busy worker hears no message, and shared memory needs headers that static hosts do not send.
// So work is cancelled by ending its worker, and spares stand ready.

import wasmUrl from "../../generated/engine_bg.wasm?url";
import type { Answer, Name, Question, Reply } from "./protocol";

const SPARES = 3;
/** Cancelled work gets this long to end by itself, which is cheaper than a new worker. */
const GRACE_MS = 100;
/** WebAssembly never gives memory back, so a worker that has worked this long is replaced. */
const LONG_MS = 1000;

const engine = fetch(wasmUrl).then(async (file) => WebAssembly.compile(await file.arrayBuffer()));
const idle: Worker[] = [];

function spawn(module: WebAssembly.Module): Worker {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  worker.postMessage(module);
  return worker;
}

/** Once `signal` has aborted, the promise never settles. Some work tells what share of it is done. */
export async function ask<N extends Name>(
  question: Question<N>,
  signal?: AbortSignal,
  onProgress?: (share: number) => void,
): Promise<Answer<N>> {
  const module = await engine;
  const worker = idle.pop() ?? spawn(module);
  const start = performance.now();
  let grace: number | undefined;
  const retire = (): void => {
    worker.terminate();
    restock();
  };
  const restock = (): void => {
    while (idle.length < SPARES) idle.unshift(spawn(module));
  };
  const cancel = (): void => void (grace = window.setTimeout(retire, GRACE_MS));
  if (signal?.aborted) cancel();
  signal?.addEventListener("abort", cancel);

  return new Promise((resolve, reject) => {
    const settle = (reply: Reply): void => {
      signal?.removeEventListener("abort", cancel);
      clearTimeout(grace);
      const isSpent = performance.now() - start > LONG_MS || ("error" in reply && reply.hasCrashed);
      if (isSpent) retire();
      else idle.push(worker);
      restock();
      if (signal?.aborted) return;
      if ("error" in reply) reject(new Error(reply.error));
      else resolve(reply.value as Answer<N>);
    };
    worker.onmessage = ({ data }: MessageEvent<Reply | number>) =>
      typeof data === "number" ? onProgress?.(data) : settle(data);
    worker.onerror = () => settle({ error: "the engine could not be loaded", hasCrashed: true });
    worker.postMessage(question);
  });
}
