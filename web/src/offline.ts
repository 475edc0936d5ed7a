// The service worker, which keeps the page's files so that it opens without a network.

/** The build puts their names above this script. Each name changes with the file's contents. */
declare const FILES: string[];

/** As much of a service worker's events as is used. Their full types clash with those of a page. */
interface Lifetime extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

/** Other copies of the page may stand on the same host. */
const PREFIX = `hoopsnake ${location.pathname} `;
const CACHE = PREFIX + FILES.join(" ");

function on(name: string, handle: (event: Lifetime) => void): void {
  addEventListener(name, (event) => handle(event as Lifetime));
}

on("install", (event) => {
  const page = new Request("./", { cache: "no-cache" });
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll([page, ...FILES])));
});

// This comes only once no tab runs an older build, which might still need its own files.
on("activate", (event) => {
  const isOld = (name: string): boolean => name.startsWith(PREFIX) && name !== CACHE;
  const drop = (name: string): Promise<boolean> => caches.delete(name);
  event.waitUntil(caches.keys().then((names) => Promise.all(names.filter(isOld).map(drop))));
});

on("fetch", (event) => {
  const { request } = event;
  const kept = (file: RequestInfo): Promise<Response | undefined> =>
    caches.match(file, { cacheName: CACHE, ignoreVary: true });
  // The page itself comes from the network if it can, so that a new release is seen at once.
  event.respondWith(
    request.mode === "navigate"
      ? fetch(request).catch(async () => (await kept("./")) ?? Response.error())
      : kept(request).then((file) => file ?? fetch(request)),
  );
});

export {};
