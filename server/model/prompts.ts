import type { ModelJob } from "@/lib/model/answers";
import audit from "./prompts/audit.md";
import citing from "./prompts/citing.md";
import gaps from "./prompts/gaps.md";
import groundRules from "./prompts/ground-rules.md";
import lookedUp from "./prompts/looked-up.md";
import notJson from "./prompts/not-json.md";
import repair from "./prompts/repair.md";
import review from "./prompts/review.md";
import sift from "./prompts/sift.md";

export const INSTRUCTIONS: Record<ModelJob, string> = {
  sift: [groundRules, sift].join("\n"),
  review: [groundRules, review, citing].join("\n"),
  gaps: [groundRules, gaps, citing].join("\n"),
  audit: [groundRules, audit].join("\n"),
  probe: 'This is a test of the connection. Answer {"ok": true}.',
};

export const FOLLOW_UPS = { lookedUp, notJson, repair };
