// What `serve` runs.

import { servePage } from "./server.js";

const [port = "8000", ...rest] = process.argv.slice(2);
if (rest.length > 0 || !/^\d+$/.test(port) || Number(port) > 65535) {
  console.error("usage: embed/web/serve [PORT], where PORT is at most 65535");
  process.exit(2);
}
try {
  const { url } = await servePage(Number(port));
  console.log(`plybound is at ${url} (Ctrl-C stops it)`);
} catch (error) {
  console.error(`cannot serve on port ${port}; name another, as in embed/web/serve 8080\n${error}`);
  process.exit(1);
}
