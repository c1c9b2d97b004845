// Serves the files of page/, and nothing else, to this machine alone.

import { once } from "node:events";
import { readFile, readdir } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";

/** @import { AddressInfo } from "node:net" */

const PAGE = new URL("../page/", import.meta.url);
/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** @param {number} port 0 for any that is free. */
export async function servePage(port) {
  const server = createServer(async (request, response) => {
    const name = request.url?.split("?")[0]?.slice(1) || "index.html";
    const type = TYPES[extname(name)];
    if (!type || !(await readdir(PAGE)).includes(name)) return response.writeHead(404).end();
    const body = await readFile(new URL(name, PAGE));
    return response.writeHead(200, { "content-type": type, "cache-control": "no-cache" }).end(body);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {AddressInfo} */ (server.address());
  return { server, url: `http://127.0.0.1:${address.port}/` };
}
