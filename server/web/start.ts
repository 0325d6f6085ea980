import { subscribe } from "node:diagnostics_channel";
import { createServer, type Server } from "node:http";
import { type AddressInfo, createServer as createListener } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { Services, ServicesHolder } from "@/lib/api/services";
import { failure } from "@/lib/contract/failure";
import { errorCodeOf } from "../storage/disk";
import { addKeyForOwner, keyIn, newKey, onFirstRefusal, saveKey } from "./access";
import { importModule } from "./import-module";

const LOOPBACK = "127.0.0.1";
const START_ATTEMPTS = 1200;

/** Each new connection costs a look at its owner, so idle ones are kept for as long as a browser keeps them. */
const KEEP_ALIVE_MS = 600_000;

export type WebOptions = { port: number; token: boolean };

function portFailure(port: number, error: unknown): Error {
  const cause =
    errorCodeOf(error) === "EADDRINUSE"
      ? `is already in use. If Dreamproof is running, open http://localhost:${port}`
      : `cannot be used (${errorCodeOf(error)})`;
  return failure(
    "port-taken",
    `Port ${port} ${cause}. To use another port, pass --port ${port + 1} (with npm: npm start -- --port ${port + 1}).`,
  );
}

/** Binds the port once, to explain a failure in our own words and to learn which port 0 stands for. */
function claimPort(port: number): Promise<number> {
  return new Promise((resolve, reject) => {
    const probe = createServer();
    probe.once("error", (error) => reject(portFailure(port, error)));
    probe.listen(port, LOOPBACK, () => {
      const claimed = (probe.address() as AddressInfo).port;
      probe.close(() => resolve(claimed));
    });
  });
}

/** A browser tries ::1 first for "localhost", so another account that listened there would pass for the dashboard. */
function holdIpv6(port: number): Promise<void> {
  let dashboard: Server | undefined;
  subscribe("http.server.request.start", (message) => {
    dashboard ??= (message as { server: Server }).server;
  });
  const listener = createListener(
    { noDelay: true },
    (socket) => dashboard?.emit("connection", socket) ?? socket.destroy(),
  );
  return new Promise((resolve, reject) => {
    // Any other error means that the machine has no IPv6.
    listener.once("error", (error) =>
      errorCodeOf(error) === "EADDRINUSE" ? reject(portFailure(port, error)) : resolve(),
    );
    listener.listen(port, "::1", resolve).unref();
  });
}

/** Gives whether our own account is let in without a link. */
async function waitUntilAnswering(port: number): Promise<boolean> {
  for (let attempt = 0; attempt < START_ATTEMPTS; attempt++) {
    const response = await fetch(`http://${LOOPBACK}:${port}/icon.svg`).catch(() => null);
    await response?.body?.cancel();
    if (response) return response.status !== 401;
    await sleep(50);
  }
  throw failure("unexpected", "The dashboard did not start. Build it again with: npm run build");
}

async function startBuilt(): Promise<void> {
  // Next.js announces itself under its own name and address, and stdout may be reserved for JSON.
  console.log = () => {};
  await importModule(new URL("./web/server.js", import.meta.url).href);
}

/** For `npm run dev`: Next.js in this process, so that routes find the services. */
async function startDevelopment(port: number): Promise<void> {
  const { default: next } = await importModule<typeof import("next")>("next");
  const server = createServer();
  const app = next({ dev: true, hostname: LOOPBACK, port, httpServer: server });
  await app.prepare();
  server.on("request", app.getRequestHandler()).listen(port, LOOPBACK);
}

/**
 * Serves the dashboard on loopback, and returns its address once it answers. That is the launch link where the system
 * does not tell who is connecting. Where it does, `offerLink` is called at the first refusal.
 */
export async function startWeb(
  services: Services,
  { port: wanted, token, dataDir }: WebOptions & { dataDir: string },
  offerLink: (link: URL) => void,
): Promise<URL> {
  const port = await claimPort(wanted);
  await holdIpv6(port);
  const key = token ? newKey() : keyIn(dataDir);
  if (!token) addKeyForOwner(key);
  (globalThis as ServicesHolder).dreamproofServices = services;
  Object.assign(process.env, {
    PORT: String(port),
    HOSTNAME: LOOPBACK,
    KEEP_ALIVE_TIMEOUT: String(KEEP_ALIVE_MS),
    DREAMPROOF_TOKEN: key,
    NEXT_TELEMETRY_DISABLED: "1",
  });
  await (process.env.DREAMPROOF_BUNDLE === "development" ? startDevelopment(port) : startBuilt());
  const link = (): URL => {
    try {
      if (!token) saveKey(dataDir, key);
    } catch {
      // The link still serves until the next start.
    }
    return new URL(`http://localhost:${port}/?token=${key}`);
  };
  if (!(await waitUntilAnswering(port))) return link();
  onFirstRefusal(() => offerLink(link()));
  return new URL(`http://localhost:${port}/`);
}
