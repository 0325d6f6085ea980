import { join } from "node:path";
import { expect, test } from "vitest";
import { note } from "@/lib/testing/memory";
import { session } from "../testing/crowded";
import { scratchHome } from "../testing/harness";
import { writeFiles } from "../testing/scratch-home";

test("`stores`, `dream --full` and `doctor` count the same notes, and say whose sessions they count", () => {
  const { addProject, run } = scratchHome();
  const hello = (day) => session(`{{DAY-${day}}}`, "@user hello");
  const notes = `-- memory/MEMORY.md --\n- [Kiln](kiln.md)\n-- memory/kiln.md --\n${note("kiln", "It is slow.")}-- memory/logs/2026-03-01.md --\nFired it.\n`;
  addProject("forge", notes + hello(1) + hello(2));
  addProject("mill", hello(3));
  expect(run("stores").stdout).toMatch(/\nforge \(project\) +2 /);
  const dream = run("dream", "forge", "--full").stdout;
  expect(dream).toMatch(/\nRead: +2 notes, and 2 sessions of this store\n/);
  expect(dream).toContain("2 of the notes are unverified");
  expect(run("doctor").stdout).toMatch(/project +2 notes.*Transcripts of all projects.*\n {2}Sessions +3\n/s);
});

test("`dream --full` says how many of a vault's notes are logs, which get no verdict", () => {
  const { homeDir, run } = scratchHome();
  const vault = writeFiles(join(homeDir, "vault"), {
    ".obsidian/app.json": "{}",
    "index.md": "[[kiln]]\n",
    "kiln.md": "It is slow.\n",
    "daily/2026-03-01.md": "Fired it.\n",
  });
  const { stdout } = run("dream", "--memory", vault, "--full");
  expect(stdout).toContain("2 notes (1 is a log or template), and 0 sessions");
  expect(stdout).toContain("1 of the notes is unverified");
});
