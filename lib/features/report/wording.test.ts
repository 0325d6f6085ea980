import { expect, test } from "vitest";
import { remarksOn } from "./wording";

test("a fix warns of what it drops, but not of the wrong value that it sets out to replace", () => {
  const fix = { kind: "drift", action: "fix", origin: "rule", title: "Change 300 to 60" };
  expect(remarksOn({ ...fix, losses: ["300"] })).toBe("");
  expect(remarksOn({ ...fix, losses: ["300", "9f3c2ab"] })).toBe(" (drops 9f3c2ab)");
  expect(remarksOn({ ...fix, action: "delete", losses: ["300"] })).toBe(" (drops 300)");
});
