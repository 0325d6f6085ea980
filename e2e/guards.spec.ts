import { existsSync, readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { dirname } from "node:path";
import { expect } from "@playwright/test";
import { test } from "./product";

function statusOf(url, path, { method = "GET", headers = {} } = {}) {
  return new Promise((resolve, reject) => {
    request({ host: "127.0.0.1", port: new URL(url).port, path, method, headers }, (response) =>
      resolve(response.resume().statusCode),
    )
      .on("error", reject)
      .end();
  });
}

const ROUTES = readdirSync("app", { recursive: true })
  .filter((file) => /(?:route\.ts|page\.tsx)$/.test(file))
  .map(
    (file) =>
      `/${dirname(file)
        .replaceAll("\\", "/")
        .replace(/^\.$/, "")
        .replace(/\[\w+\]/g, "x")}`,
  );

test("every route refuses a foreign Host or Origin", async ({ serve }) => {
  const { url } = await serve();
  const script = (await (await fetch(url)).text()).match(/\/_next\/static\/[^"]+\.js/)[0];
  const foreign = [
    { host: "evil.example" },
    { host: "localhost.evil.example" },
    { origin: "http://evil.example" },
    { origin: "null" },
    { "sec-fetch-site": "cross-site" },
  ];
  expect(ROUTES.length).toBeGreaterThan(20);
  for (const path of [...ROUTES, "/icon.svg", script]) {
    for (const headers of foreign) {
      for (const method of ["GET", "POST"])
        expect(await statusOf(url, path, { method, headers }), `${method} ${path}`).toBe(403);
    }
  }
  expect(await statusOf(url, script)).toBe(200);
  expect(
    await statusOf(url, "/api/demo", {
      method: "POST",
      headers: { "content-type": "application/x-www-form-urlencoded" },
    }),
  ).toBe(415);
});

test("the server listens on loopback only", async ({ serve }) => {
  test.skip(!existsSync("/proc/net/tcp"), "Reads Linux's table of sockets.");
  const port = Number(new URL((await serve()).url).port)
    .toString(16)
    .toUpperCase()
    .padStart(4, "0");
  const tables = ["/proc/net/tcp", "/proc/net/tcp6"]
    .filter(existsSync)
    .map((table) => readFileSync(table, "utf8"))
    .join("");
  expect([...tables.matchAll(new RegExp(`(\\w+):${port} \\w+:0000 0A`, "g"))].map(([, address]) => address)).toEqual([
    "0100007F",
  ]);
});

test("a path cannot climb out of a store", async ({ dreamt, page }) => {
  const api = new URL(page.url()).pathname.replace("/stores/", "/api/stores/");
  expect(await statusOf(dreamt.url, `${api}/note?path=MEMORY.md`)).toBe(200);
  expect(await statusOf(dreamt.url, `${api}/note?path=../memory/MEMORY.md`)).toBe(404);
  expect(await statusOf(dreamt.url, `${api}/history/..%2F..%2F..%2Fsettings`)).toBe(404);
});

test("--token admits only the printed address", async ({ serve, page }) => {
  const { url } = await serve("--token");
  expect([await statusOf(url, "/api/overview"), await statusOf(url, "/?token=wrong")]).toEqual([401, 401]);
  await page.goto(url);
  await expect(page.getByText("No memory on this machine yet")).toBeVisible();
  expect(page.url()).not.toContain("token");
});
