import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const types = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".mjs": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

const isFile = (path) => statSync(path, { throwIfNoEntry: false })?.isFile();

/** A plain file host on loopback, without the dev server's code. It sends a brotli copy where there is one. */
export class Host {
  url = "";
  /** The origin that is asked for what no folder has. */
  fallback = "";
  /** @type {string[]} The paths that nobody had. */
  missing = [];
  /** @type {[prefix: string, folder: string][]} */
  #folders = [];
  #server = createServer((request, response) => this.#answer(request, response));

  async start() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.#server.address().port}`;
  }

  /** Of several folders that have a file, the first counts. */
  mount(prefix, folder) {
    this.#folders.push([prefix, folder]);
  }

  stop() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  #answer(request, response) {
    const path = new URL(request.url, this.url).pathname.replace(/\/$/, "/index.html");
    const file = this.#folders
      .filter(([prefix]) => path.startsWith(prefix))
      .map(([prefix, folder]) => join(folder, path.slice(prefix.length)))
      .find(isFile);
    if (!file) return this.#forward(path, response);
    const isCompressed = isFile(`${file}.br`);
    response.setHeader("Content-Type", types[extname(file)] ?? "application/octet-stream");
    if (isCompressed) response.setHeader("Content-Encoding", "br");
    response.end(readFileSync(isCompressed ? `${file}.br` : file));
  }

  async #forward(path, response) {
    const answer = await fetch(this.fallback + path);
    if (!answer.ok) this.missing.push(path);
    response.writeHead(answer.status, { "Content-Type": answer.headers.get("Content-Type") });
    response.end(Buffer.from(await answer.arrayBuffer()));
  }
}
