import { expect } from "@playwright/test";
import { plantProject } from "@/server/testing/planted";
import { test } from "./product";
import { callOf, ROUTES, realIds, send } from "./routes";
import { visitEveryScreen } from "./screens";

// Every address in here leads back to the server under test, where the policy alone would not stop a fetch.

const markOf = (place) => `<img src=planted-${place.replace(/\W/g, "")} onerror=ran=1>`;
const MORE_MARKUP = `-- memory/odd.md --
<script src=planted></script><script>ran=1</script><iframe src=planted></iframe><link rel=stylesheet href=planted>

<style>@import "planted"</style><meta http-equiv=refresh content="0;planted"><svg id=planted onload=ran=1></svg>

![chart](planted.png) ![other][ref] [click](javascript:planted) <javascript:planted> [data](data:text/html,planted)

[ref]: planted.gif
`;

test("markup in notes, the index, file names and transcripts stays text on every screen", async ({
  home,
  serve,
  page,
}) => {
  const plant = (place) => `">${markOf(place)}`;
  const project = await plantProject(home, plant, { name: `app${plant("project name")}`, more: MORE_MARKUP });
  await home.finish("dream", "--project", project.projectDir, "--engine", "api", "--max-proposals", "0");
  project.api.close();
  const { url } = await serve();
  const known = await realIds(url);

  const faults = [];
  page.on("request", (request) => /planted/.test(new URL(request.url()).pathname) && faults.push(request.url()));
  await page.exposeFunction("reportFault", (fault) => faults.push(fault));
  await page.addInitScript(() =>
    addEventListener("securitypolicyviolation", (event) =>
      reportFault(`${event.violatedDirective} ${event.blockedURI}`),
    ),
  );
  const made =
    "main img, iframe, #planted, [onerror], [src*=planted], link[href*=planted], a[href^='javascript:'], a[href^='data:']";
  let shown = "";
  await visitEveryScreen(page, { url, known, isThorough: true }, async () => {
    const seen = await page.evaluate(
      (made) => ({ text: document.body.textContent, made: document.querySelector(made)?.outerHTML, ran: window.ran }),
      made,
    );
    if (seen.made || seen.ran) faults.push(`${page.url()} ${seen.made}`);
    shown += seen.text;
  });
  expect([...new Set(faults)]).toEqual([]);

  const ofNotes = [
    "note body",
    "description",
    "code block",
    "index line",
    "file name",
    "project name",
    "commit subject",
  ];
  const ofSessions = ["user turn", "assistant turn", "tool call", "tool output", "session title", "model's reason"];
  expect([...ofNotes, ...ofSessions].filter((place) => !shown.includes(markOf(place)))).toEqual([]);
  expect(shown).toContain("[image: chart] [image: other] click");
});

test("every response carries the content policy, and the browser enforces it", async ({ serve, page }) => {
  const { url } = await serve();
  const reads = ROUTES.filter(({ method }) => method === "GET").map((route) => callOf(route, {}));
  const calls = [
    ...reads,
    { path: "/no-such-page" },
    { path: "/icon.svg" },
    { path: "/", headers: { origin: "null" } },
  ];
  const nonces = new Set();
  for (const call of calls) {
    const { headers } = await send(url, call);
    const policy = headers["content-security-policy"];
    expect(policy, call.path).toMatch(
      /^default-src 'none';.*base-uri 'none'; form-action 'self'; frame-ancestors 'none'/,
    );
    expect(policy.replace("style-src-attr 'unsafe-inline'", "")).not.toMatch(/unsafe|[*:]/);
    expect(headers).toMatchObject({ "x-content-type-options": "nosniff", "x-dns-prefetch-control": "off" });
    nonces.add(/nonce-\S+/.exec(policy)[0]);
  }
  expect(nonces.size).toBe(calls.length);

  // As if markup had got through. The same server under its other name is a foreign origin to the browser.
  const foreign = url.replace("localhost", "127.0.0.1");
  const hacked = await page.context().newPage();
  await hacked.goto(url);
  await hacked.evaluate((foreign) => {
    window.blocked = new Set();
    addEventListener("securitypolicyviolation", (event) => window.blocked.add(event.effectiveDirective));
    const markup = `<script>ran=1</script><img src=${foreign}icon.svg onerror=ran=1><style>*{}</style><iframe src=${foreign}></iframe>`;
    document.body.append(document.createRange().createContextualFragment(markup));
    fetch(foreign).catch(() => {});
  }, foreign);
  await expect
    .poll(() => hacked.evaluate(() => [...window.blocked].sort()))
    .toEqual(["connect-src", "frame-src", "img-src", "script-src-attr", "script-src-elem", "style-src-elem"]);
  expect(await hacked.evaluate(() => window.ran)).toBeUndefined();
});
