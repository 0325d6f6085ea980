import { type NextRequest, NextResponse } from "next/server";
import { isSameSecret, type Refusal, refusalOf } from "@/lib/api/guard";

// There is no matcher, so this guards every route, static files included.

function refuse({ status, message }: Refusal): NextResponse {
  return NextResponse.json({ error: { code: "refused", message } }, { status });
}

function contentPolicy(nonce: string): string {
  const reloading = process.env.NODE_ENV === "development" ? " 'unsafe-eval'" : "";
  return [
    "default-src 'self'",
    `script-src 'self' 'nonce-${nonce}'${reloading}`,
    "style-src 'self' 'unsafe-inline'",
    "object-src 'none'",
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

export function proxy(request: NextRequest): NextResponse {
  const refusal = refusalOf(request.method, request.headers);
  if (refusal) return refuse(refusal);
  const detour = process.env.DREAMPROOF_TOKEN ? demandToken(request, process.env.DREAMPROOF_TOKEN) : null;
  if (detour) return detour;

  const policy = contentPolicy(btoa(crypto.randomUUID()));
  // Next.js takes the nonce for its own scripts from the request.
  const headers = new Headers(request.headers);
  headers.set("content-security-policy", policy);
  const response = NextResponse.next({ request: { headers } });
  response.headers.set("content-security-policy", policy);
  response.headers.set("referrer-policy", "same-origin");
  response.headers.set("x-content-type-options", "nosniff");
  return response;
}
