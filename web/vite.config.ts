import { defineConfig } from "vite";

// Relative addresses let the build stand in any folder of any host.
export default defineConfig({ base: "./", worker: { format: "es" } });
