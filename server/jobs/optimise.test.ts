import { cachedDataVersionTag } from "node:v8";
import { expect, test } from "vitest";
import { optimise } from "./optimise";

test("a thread that starts after a job can still use the bytecode of the build", () => {
  const ofTheBuild = cachedDataVersionTag();
  optimise("late");
  optimise("in less memory");
  optimise("as usual");
  expect(cachedDataVersionTag()).toBe(ofTheBuild);
});
