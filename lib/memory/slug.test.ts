import { expect, test } from "vitest";
import { slugOf } from "./slug";

test.each([
  ["/home/dev/s/My_app.v2 (old)", "-home-dev-s-My-app-v2--old-"],
  ["/a/😀", "-a---"],
  ["C:\\Users\\dev\\app", "C--Users-dev-app"],
  [`/home/dev/s/${"a".repeat(188)}b`, `-home-dev-s-${"a".repeat(188)}-acp14l`],
])("gives %s the client's slug", (path, slug) => {
  expect(slugOf(path)).toBe(slug);
});
