import { type Plugin, defineConfig } from "vite";

const OFFLINE = "offline.js";

/** Builds the service worker, and tells it the names of the build's other files. */
function offline(): Plugin {
  return {
    name: "offline",
    apply: "build",
    enforce: "post",
    buildStart() {
      this.emitFile({ type: "chunk", id: "src/offline.ts", fileName: OFFLINE });
    },
    generateBundle(_, bundle) {
      const files = Object.keys(bundle).filter((name) => name.startsWith("assets/"));
      const worker = bundle[OFFLINE];
      if (worker?.type === "chunk")
        worker.code = `const FILES=${JSON.stringify(files)};${worker.code}`;
    },
  };
}

// Relative addresses let the build stand in any folder of any host.
export default defineConfig({ base: "./", worker: { format: "es" }, plugins: [offline()] });
