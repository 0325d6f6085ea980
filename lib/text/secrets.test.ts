import { expect, test } from "vitest";
import { fakeToken } from "../testing/memory";
import { quoteAround } from "./quote";
import { mayHoldSecret } from "./secret-signs";
import { findSecrets, maskSecrets } from "./secrets";

const random = ["q7Xk", "2LpZ", "v9Rb", "T4mW", "c8Hn"].join("");
const weak = ["hunter", "22"].join("");

test.each([
  [`use ${fakeToken()} ok`, "use [redacted] ok"],
  [`AKIA${"QWERTYUIOPASDFGH"}`, "[redacted]"],
  [`sk-ant-api03-${random.repeat(4)}`, "[redacted]"],
  [`eyJ${random}.eyJ${random}.${random}`, "[redacted]"],
  [`PGPASSWORD=${weak} psql`, "PGPASSWORD=[redacted] psql"],
  [`{"api_key": "${weak}"}`, '{"api_key": "[redacted]"}'],
  [`**contraseña:** \`${weak}\``, "**contraseña:** `[redacted]`"],
  [`密码是${weak}`, "密码是[redacted]"],
  [`the password is ${weak}.`, "the password is [redacted]."],
  [`postgres://app:${weak}@db/app`, "postgres://app:[redacted]@db/app"],
  [`try ${random}`, "try [redacted]"],
  [`STRIPE_KEY=${"a1b2".repeat(8)}`, "STRIPE_KEY=[redacted]"],
  [`Authorization: Token ${"a1b2".repeat(10)}`, "Authorization: Token [redacted]"],
  [`curl -u admin:${weak} host`, "curl -u admin:[redacted] host"],
  [`mysql -uroot -p${weak} app`, "mysql -uroot -p[redacted] app"],
  [`the password for staging is ${weak}`, "the password for staging is [redacted]"],
  [`DB_PASSWORD=${weak.slice(0, 6)}`, "DB_PASSWORD=[redacted]"],
  [`password: my${weak}!`, "password: [redacted]"],
])("masks a secret (%#)", (text, masked) => {
  expect(maskSecrets(text)).toBe(masked);
});

const PREFIXES = `gho_ github_pat_ glpat- ASIA sk- sk-proj- AIza rk_live_ whsec_ xoxb- xapp- hooks.slack.com/services/ npm_ hf_
  pypi-AgE SG.${"a".repeat(16)}.`;

test.each(PREFIXES.split(/\s+/))("a token that opens with %s is masked on its prefix alone", (prefix) => {
  const rest = prefix === "ASIA" ? "7".repeat(16) : "k7".repeat(20);
  expect(maskSecrets(`use ${prefix}${rest} ok`)).toMatch(/^use \[redacted\]/);
});

test("masks a private key and keeps its line count", () => {
  const [begin, end] = ["BEGIN", "END"].map((word) => `-----${word} RSA PRIVATE KEY-----`);
  expect(maskSecrets([begin, random.repeat(3), random, end].join("\n"))).toBe(
    [begin, "[redacted]", "[redacted]", end].join("\n"),
  );
});

test.each([
  "password: $DB_PASSWORD",
  "grep -oP 'DB_PASSWORD=\\K\\S+' .env",
  "token = process.env.GITHUB_TOKEN",
  "max_tokens: 128000",
  "The token is refreshed hourly",
  "NettyChatS2CPacketV735 and XMLHttpRequestUpload",
  "commit 6c5267af8d2a02695f91981d63736301126db228",
  "postgres://app:<password>@db/app",
])("leaves alone: %s", (text) => {
  expect(maskSecrets(text)).toBe(text);
});

test("a quotation cannot expose a secret by cutting off its label", () => {
  const text = `password: ${weak}${"x".repeat(60)} ${"word ".repeat(22)}target`;
  expect(quoteAround(text, { start: text.length - 6, end: text.length })).not.toContain("xxxx");
});

test.each(["npm", "hf", "whsec", "ghp"])("bulk text with a token of the form %s_ is looked at", (prefix) => {
  expect(mayHoldSecret(`printed\\n${prefix}_${"k7Qz".repeat(9)}`)).toBe(true);
  expect(mayHoldSecret(`printed ${prefix}_config`)).toBe(false);
});

test.each(["\u001B[32m", "\u001B[01;31m\u001B[K", "line\\n", "next%3D"])("a token after %j is masked", (lead) => {
  expect(maskSecrets(lead + fakeToken())).toBe(`${lead}[redacted]`);
});

const short = ["Wn5", "kD8", "pz"].join("");
const chosen = ["Otter", "Lane", "582"].join("");

test.each([
  [`host=10.1.1.4 user=ops pass=${short}`, short],
  [`user: ops, pass: ${short}`, short],
  [`- pass: ${short}`, short],
  [`{"pass": "${short}"}`, short],
  [`Server=db;User Id=sa;Password=${short};Encrypt=true`, short],
  [`password: ${chosen}`, chosen],
  [`The password was set by hand (\`${chosen}#4\`)`, `${chosen}#4`],
  [`Sign in as \`ops@shop.test\` / \`${short}\``, short],
  [`login({ password: "${chosen}b", user })`, `${chosen}b`],
  [`| Account | Password |\n|---|---|\n| ops | \`${chosen}!\` |`, `${chosen}!`],
  [`Role | Note | **Test password**\r\n:-- | --- | --:\r\nops | | ${short} (until May)\r\n`, short],
  [`| User | Pass |\n| --- | --- |\n| a \\| b | ${short} |\n| c | none |`, short],
  [`| Field | Value |\n|---|---|\n| Host | db-7 |\n| Contraseña | ${short} |`, short],
  [`| User | Password |\n|-|-|\n| ops | "${short}" |`, short],
  [`|  User  |  Password  |\n|  ---  |  ---  |\n|  ops  |  ${short}  |`, short],
  [`| user | ops |\n| password | ${short} |`, short],
  [`| User | Password |\n| ops | ${short} |`, short],
  [`Run \`DB_PASSWORD=${short}\` first`, short],
  [`sshpass -p '${short}' ssh ops@box`, short],
  [`\`backup --pass ${short}\``, short],
  [`The admin password was ${chosen}! until May`, `${chosen}!`],
  [`Use password ${short}7 for the admin.`, `${short}7`],
  [`| Service | API key |\n|---|---|\n| maps | ${"e4c1".repeat(8)} |`, "e4c1".repeat(8)],
])("reports a password, and nothing beside it (%#)", (text, value) => {
  const found = findSecrets(text).map(({ start, end, isSure }) => [text.slice(start, end), isSure]);
  expect(found).toEqual([[value, true]]);
});

test.each([
  "function seal(privateKey: Uint8Array, secret: Bytes32) {}",
  "  apiKey: x25519Public,",
  "token: Base64UrlString",
  "derive(password: Uint8Array, salt: string)",
  "  password: user2Password,",
  "secret_key: sha256_digest",
  "sessionToken: res1.sessionToken",
  "Send(new GetTagByKeyQuery(key))",
  "The password is hashed with `Argon2id`, see `argon2@0.41`",
  "A password goes through `Pbkdf2Hasher` first",
  "The password reset in PR#1234 uses password hashing Pbkdf2Sha256, and the password Argon2id-hashed",
  "`feePerUTxOByteRate` and parseDNSoverTLSReply",
  "| Password | v2-rules |\n|---|---|\n| none | none |",
  "ops@shop.test / Team-42",
  "Second review pass: PLA-4172 is covered",
  "--- PASS: TestS3_Upload (0.02s)\n    --- PASS: TestS3_Upload/retry2 (0.01s)",
  "42 tests, pass=40 fail=2, bypass=level3",
  'BADGES = {"PASS": "#1f8a3b"}',
  "| Token | Value |\n|---|---|\n| `--ink-400` | grey |",
  "| Suite | Pass |\n|---|---|\n| unit | 118/120 |",
  "| Setting | Password policy |\n|---|---|\n| hash | argon2id |",
])("a type, a name or a result is no secret: %s", (text) => {
  expect(maskSecrets(text)).toBe(text);
});

test.each([
  "the token is 128-Bit-Random",
  "API_TOKEN=sk-live-YOUR-KEY-2",
  `VITE_PUBLIC_MAP_KEY=${random}`,
  "password: Test1234!",
])("what only might be a secret raises no alarm: %s", (text) =>
  expect(findSecrets(text).map(({ isSure }) => isSure)).toEqual([false]),
);
