import { type NextRequest, NextResponse } from "next/server";
import { isSameSecret, type Refusal, refusalOf } from "@/lib/api/guard";

// There is no matcher, so this guards every route, static files included.

function refuse({ status, message }: Refusal): NextResponse {
  return NextResponse.json({ error: { code: "refused", message } }, { status });
}

const PROTECTIONS = {
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
  // A browser may otherwise look up the host of every link in a note, which the content policy does not cover.
  "x-dns-prefetch-control": "off",
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
};

function contentPolicy(nonce: string): string {
  const isReloading = process.env.NODE_ENV === "development";
  return [
    "default-src 'none'",
    `script-src 'self' 'nonce-${nonce}'${isReloading ? " 'unsafe-eval'" : ""}`,
    `style-src 'self'${isReloading ? " 'unsafe-inline'" : ""}`,
    // Meters and skeletons come from the server with their widths in attributes.
    "style-src-attr 'unsafe-inline'",
    "img-src 'self'",
    "font-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
}

/** Under --token, trades the secret in the launch address for a cookie. Null lets the request through. */
function demandToken(request: NextRequest, token: string): NextResponse | null {
  // Cookies ignore ports, so each port gets its own.
  const name = `dreamproof-${process.env.PORT}`;
  if (isSameSecret(request.nextUrl.searchParams.get("token") ?? "", token)) {
    const response = new NextResponse(null, { headers: { refresh: "0; url=/", "content-type": "text/html" } });
    response.cookies.set(name, token, { httpOnly: true, sameSite: "strict" });
    return response;
  }
  if (isSameSecret(request.cookies.get(name)?.value ?? "", token)) return null;
  return refuse({ status: 401, message: "Open the address that Dreamproof printed when it started, token included." });
}

function respond(request: NextRequest, policy: string): NextResponse {
  const refusal = refusalOf(request.method, request.nextUrl.pathname, request.headers);
  if (refusal) return refuse(refusal);
  const detour = process.env.DREAMPROOF_TOKEN ? demandToken(request, process.env.DREAMPROOF_TOKEN) : null;
  if (detour) return detour;

  // Next.js takes the nonce for its own scripts from the request.
  const headers = new Headers(request.headers);
  headers.set("content-security-policy", policy);
  return NextResponse.next({ request: { headers } });
}

export function proxy(request: NextRequest): NextResponse {
  const policy = contentPolicy(btoa(crypto.randomUUID()));
  const response = respond(request, policy);
  for (const [name, value] of Object.entries({ ...PROTECTIONS, "content-security-policy": policy }))
    response.headers.set(name, value);
  return response;
}
