import type { NextConfig } from "next";

const config: NextConfig = {
  output: "standalone",
  // Chrome asks for the icon again at each change of the address, which is at each row.
  headers: async () => [{ source: "/icon.svg", headers: [{ key: "cache-control", value: "max-age=86400" }] }],
  outputFileTracingRoot: import.meta.dirname,
  // Left external, shiki would become a symbolic link in the build, and npm pack drops those.
  transpilePackages: ["shiki"],
  images: { unoptimized: true },
  outputFileTracingExcludes: {
    "*": ["node_modules/@next/safe-image-optimization-*/**", "node_modules/@img/**", "node_modules/sharp/**"],
  },
  // Over loopback, compressing takes longer than sending.
  compress: false,
  poweredByHeader: false,
  devIndicators: false,
  // Types are checked by `npm run typecheck`, so that a first `npm start` need not wait for it.
  typescript: { ignoreBuildErrors: true },
};

export default config;
