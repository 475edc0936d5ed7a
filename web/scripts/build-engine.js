// Builds the library as WebAssembly, and writes its JavaScript and types to `generated`.
// WASM_TOOLCHAIN may name the folder of a Rust toolchain that has the target, in place of rustup's.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";

const TARGET = "wasm32-unknown-unknown";
const web = path.dirname(import.meta.dirname);
const targets = path.resolve(web, process.env.CARGO_TARGET_DIR ?? "../target");

/** @type {(command: string, env?: NodeJS.ProcessEnv, ...more: string[]) => void} */
function run(command, env = process.env, ...more) {
  const [program = "", ...words] = command.split(" ");
  execFileSync(program, [...words, ...more], { cwd: web, env, stdio: "inherit" });
}

const env = { ...process.env };
if (env.WASM_TOOLCHAIN) {
  env.PATH = [path.join(env.WASM_TOOLCHAIN, "bin"), env.PATH].join(path.delimiter);
}
const library = execFileSync("rustc", ["--print", "target-libdir", "--target", TARGET], { env });
if (!existsSync(library.toString().trim())) run(`rustup target add ${TARGET}`);

run(`cargo build --locked --package hoopsnake-web --profile web --target ${TARGET}`, env);
const wasm = path.join(targets, TARGET, "web", "hoopsnake_web.wasm");
run("cargo run --locked --package hoopsnake-bind", process.env, wasm, "generated");
