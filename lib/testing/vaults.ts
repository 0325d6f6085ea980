// Three vaults of different shapes, each with a few faults.

const page = (fields, ...lines) => `---\n${fields.join("\n")}\n---\n${lines.join("\n")}\n`;
const plain = (...lines) => `${lines.join("\n")}\n`;

/** An agent's memory: two indexes, hyphenated names, and the owner's words in `context/` and on "Me:" lines. */
export const AGENT_VAULT = {
  "MEMORY.md": plain(
    "# Bakery",
    "",
    "- [[context/owner]] — who runs the bakery",
    "- [[state/current-work]] — what is under way",
    "- [[state/old-plan]] — the spring plan",
    "- [[knowledge/index]] — how things work",
  ),
  "context/owner.md": plain(
    "# Owner",
    "",
    "The wholesale invoice is due after 30 days.",
    "",
    "I keep the recipes in [[sourdough-recipes]].",
  ),
  "knowledge/index.md": plain(
    "# Knowledge",
    "",
    "## Shop",
    "* [Wholesale invoice](wholesale-invoice.md): when it is due",
    "* [Order service](order-service.md): port and database",
    "* [Label printer](label-printer.md): which one we use",
    "",
    "## Habits",
    "* [Commit style](commit-style.md): how commits are written",
    "* [Deploys](deploys.md): how a release goes out",
  ),
  "knowledge/wholesale-invoice.md": page(
    ["title: Wholesale invoice", "tags: [bakery]", "updated: 2026-02-20"],
    "# Wholesale invoice",
    "",
    "The wholesale invoice is due after 14 days.",
  ),
  "knowledge/order-service.md": page(
    ["title: Order service", "tags: [bakery]", "updated: 2026-02-11"],
    "# Order service",
    "",
    "The order service listens on port 7070.",
    "",
    "Me: the order service stays on port 7070, the till expects it.",
    "",
    "Releases follow [[deploys#Rollback]].",
  ),
  "knowledge/commit-style.md": page(
    ["title: Commit style", "tags: [bakery]", "updated: 2026-01-09"],
    "# Commit style",
    "",
    "Always write commit subjects in the imperative.",
  ),
  "knowledge/deploys.md": page(
    ["title: Deploys", "tags: [bakery]", "updated: 2026-01-30"],
    "# Deploys",
    "",
    "## Steps",
    "Tag the release, then let the pipeline run.",
    "",
    "## Rollback steps",
    "Run the pipeline again on the earlier tag.",
  ),
  "knowledge/flour-suppliers.md": page(
    ["title: Flour suppliers", "tags: [bakery]", "updated: 2026-02-02"],
    "# Flour suppliers",
    "",
    "Rye comes from the mill by the river.",
  ),
  "state/current-work.md": plain("# Current work", "", "Pre-orders for the market. See [[Order Service]]."),
  "daily/2026-02-10.md": plain("# 2026-02-10", "", "Yesterday the order service listened on port 7070. [[2026-02-09]]"),
  "daily/2026-02-11.md": plain("# 2026-02-11", "", "Yesterday the order service listened on port 7070. [[oven-rota]]"),
};

export const AGENT_SETUP = { protectedPaths: ["context/"], markers: ["Me:"] };

/** An Obsidian vault: names that read as titles, maps of content, aliases, embeds and a template. */
export const OBSIDIAN_VAULT = {
  "Home.md": plain("# Home", "", "- [[Garden MOC]]", "- [[Reading List]]"),
  "Reading List.md": plain("Books on grafting and on soil."),
  "Areas/Garden MOC.md": plain("- [[Raised Beds|The beds]]", "- [[Compost Heap|The heap]]", "- [[Seed Trays|Trays]]"),
  "Areas/Raised Beds.md": page(
    ["aliases:", "  - Beds", "created: 2026-01-04"],
    "",
    "Four beds of larch, fed from [[The Heap]] and sown from [[seed-trays]].",
    "",
    "![[plan.png]] ![[Compost Heap#Turning]] [[Seed Trays#^sowing]]",
  ),
  "Areas/Compost Heap.md": page(
    ['aliases: ["The Heap", Compost]', "created: 2026-01-05"],
    "",
    "## Turning",
    "Never turn the heap in a frost.",
    "",
    "## In my own words",
    "Last week it smelled of ammonia. See [[Worm Bin]].",
  ),
  "Areas/Seed Trays.md": page(["aliases: []", "created: 2026-01-06"], "", "Sow thinly. ^sowing", "", "![[trays.png]]"),
  "Attachments/plan.png": null,
  "Templates/Daily.md": plain("# {{date}}", "", "[[{{yesterday}}]]"),
  "Journal/2026/2026-02-01 Sunday.md": plain("Dug over the [[Beds]]."),
};

/** A handbook with CRLF: a table for an index, underscores, and numbered decisions that have their own. */
export const HANDBOOK_VAULT = Object.fromEntries(
  Object.entries({
    "README.md": plain(
      "# Handbook",
      "",
      "| Page | About |",
      "| --- | --- |",
      "| [Test data](guides/test_data.md) | Where fixtures come from |",
      "| [Code review](guides/code_review.md) | What a reviewer looks for |",
    ),
    "guides/test_data.md": plain("# Test data", "", "Never copy fixtures from production."),
    "guides/code_review.md": plain("# Code review", "", "Always read [the fixtures](../guide/test_data.md) first."),
    "decisions/README.md": plain("1. [Use Postgres](0001-use-postgres.md)", "2. [Queue mail](0002-queue-mail.md)"),
    "decisions/0001-use-postgres.md": plain("# Use Postgres", "", "Bookings need transactions across tables."),
    "decisions/0002-queue-mail.md": plain(
      "# Queue mail",
      "",
      "A slow relay held up bookings, so reminders are queued.",
    ),
    "services/kiosk/status.md": plain("# Status", "", "The nightly export runs at 02:00 and keeps 14 copies."),
    "services/portal/status.md": plain("# Status", "", "The nightly export runs at 02:00 and keeps 30 copies."),
  }).map(([path, text]) => [path, text.replaceAll("\n", "\r\n")]),
);
