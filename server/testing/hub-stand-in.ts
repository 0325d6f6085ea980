import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";

function entryOf([path, bytes]) {
  const oid = createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
  const lfs = path.endsWith(".json") ? undefined : { oid: createHash("sha256").update(bytes).digest("hex") };
  return { type: "file", path, size: bytes.length, oid, lfs };
}

/**
 * A hub on the loopback address that has one model. While `fault` is set, its weights go wrong half way: "cut" drops the
 * connection, "stall" keeps it open, and "corrupt" sends other bytes.
 */
export async function startHub(model, files) {
  const hub = { requests: [], fault: null };
  const server = createServer(({ url, headers }, response) => {
    hub.requests.push([url.split("/").at(-1), headers.range].filter(Boolean).join(" "));
    if (url.startsWith(`/api/models/${model}/tree/main`))
      return response.end(JSON.stringify(Object.entries(files).map(entryOf)));
    const whole = files[url.replace(`/${model}/resolve/main/`, "")];
    if (!whole) return response.writeHead(404).end();
    const from = Number(/\d+/.exec(headers.range ?? "0")[0]);
    const bytes = whole.subarray(from);
    const fault = url.endsWith(".json") ? null : hub.fault;
    response.writeHead(from > 0 ? 206 : 200, { "content-length": bytes.length });
    if (!fault) return response.end(bytes);
    if (fault === "corrupt") return response.end(Buffer.alloc(bytes.length, 1));
    response.write(bytes.subarray(0, bytes.length / 2), () => fault === "cut" && response.socket.end());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(hub, {
    url: `http://127.0.0.1:${server.address().port}`,
    stop: () => server.close().closeAllConnections(),
  });
}
