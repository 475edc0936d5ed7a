import type * as engine from "../../generated/engine";

export type * from "../../generated/engine";

/** The engine's functions. */
export type Questions = Omit<typeof engine, "default" | "initSync">;
export type Name = keyof Questions;
export type Question<N extends Name> = [N, ...Parameters<Questions[N]>];
export type Answer<N extends Name> = ReturnType<Questions[N]>;

/** A worker that has crashed cannot be asked again. */
export type Reply = { value: unknown } | { error: string; hasCrashed: boolean };
