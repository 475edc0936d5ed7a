import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";

/** @returns {number} The size of the whole build, each file compressed by gzip. */
export function compressedBytes() {
  const dist = path.resolve(import.meta.dirname, "../dist");
  return readdirSync(dist, { recursive: true, withFileTypes: true })
    .filter((file) => file.isFile())
    .map((file) => gzipSync(readFileSync(path.join(file.parentPath, file.name))).length)
    .reduce((sum, size) => sum + size);
}
