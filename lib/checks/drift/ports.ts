import { unique } from "@/lib/collections";
import { environmentsIn } from "@/lib/language/cues";
import { listedOrSelf, textOf } from "@/lib/memory/passages";
import { fileNameOf } from "@/lib/memory/paths";
import { type Statement, says, valuesOf } from "@/lib/memory/statements";
import { fileEvidence, type Project } from "@/lib/project/project";
import { type Port, portsOf, settingFiles } from "@/lib/project/settings";
import { shared, subjectWords } from "@/lib/text/words";
import { type CheckInput, type Draft, measured } from "../check";
import { type Drift, draftsOf, findDrift, isDeniedAt } from "./drift";

const LOCAL = ["local", "development"];
/** Programs that have ports of their own, beside the project's. */
const SERVICE =
  /postgres|psql|mysql|maria|redis|mongo|rabbit|kafka|elastic|minio|mail|smtp|grafana|prometheus|metrics|storybook|playwright|cypress|pprof|profil|inspect|jmx|mock|debug|tunnel|proxy|database|datasource|\bdb\b|_db_/gi;
const HOST_NAME =
  /\b[a-z][\w-]+\.[\w.-]*[a-z]:\d{4}|\w\.(?:com|net|org|io|dev|cloud|internal|lan|example)\b|\b(?!127\.|0\.)\d+\.\d+\.\d+\.\d+/;
const DATABASE = /postgres|psql|mysql|maria|database|datasource|db/;

function servicesIn(text: string): Set<string> {
  return new Set((text.toLowerCase().match(SERVICE) ?? []).map((name) => (DATABASE.test(name) ? "database" : name)));
}

/** The one port of the project that a note can mean. */
function counterpartOf(about: string, project: Project): Port | undefined {
  const services = servicesIn(about);
  const fitting = portsOf(project).filter(({ owner, file }) => {
    const owners = servicesIn(`${owner} ${fileNameOf(file.path)}`);
    return services.size === 0 ? owners.size === 0 : shared(owners, services).length > 0;
  });
  const words = subjectWords(about);
  const closeness = ({ owner, file }: Port): number =>
    shared(subjectWords(`${owner} ${file.path}`), words).filter((word) => word !== "port").length;
  const closest = fitting.filter((port) => closeness(port) === Math.max(...fitting.map(closeness)));
  return unique(closest.map(({ port }) => port)).length === 1 ? closest[0] : undefined;
}

function probe(statement: Statement, project: Project): Drift[] {
  const { text, passage } = statement;
  if (portsOf(project).length === 0 || !/\d{4}/.test(text)) return [];
  const owner = listedOrSelf(passage);
  const whole = textOf(owner);
  return valuesOf(statement).flatMap((value): Drift[] => {
    const start = value.start - statement.start;
    if (!/^\d{4,5}$/.test(value.text) || value.unit || /^20[23]\d$/.test(value.text)) return [];
    const isCalledPort =
      new RegExp(`(?:localhost|127\\.0\\.0\\.1):${value.text}`).test(whole) ||
      says("portWords", { ...statement, text: `${text.slice(Math.max(0, start - 40), start + 16)} ${passage.title}` });
    if (!isCalledPort) return [];
    const about = `${owner.title} ${text}`;
    const isDeployed = [...environmentsIn(`${owner.topic} ${text}`)].some((place) => !LOCAL.includes(place));
    const isRemote =
      isDeployed || (HOST_NAME.test(whole) && !/localhost|127\.0\.0\.1/.test(text) && environmentsIn(text).size === 0);
    if (isRemote || isDeniedAt(statement, start)) return [];
    const isKnown = new RegExp(`(?<![\\d:])${value.text}(?!\\d)|(?<!\\d):${value.text}(?!\\d)`);
    const port = settingFiles(project).some((file) => isKnown.test(file.text))
      ? undefined
      : counterpartOf(servicesIn(text).size > 0 ? text : about, project);
    if (!port || whole.includes(port.port)) return [];
    return [
      {
        statement,
        old: value.text,
        fresh: port.port,
        splices: [{ start, end: start + value.text.length, text: port.port }],
        reason: `This says port ${value.text}, but the project sets ${port.port}.`,
        evidence: [fileEvidence(port), measured(`No code or configuration in the project uses port ${value.text}.`)],
      },
    ];
  });
}

/** Local ports that the project has changed. A deployed system's ports are not in the repository. */
export function checkPorts(input: CheckInput): Draft[] {
  return draftsOf(findDrift(probe, input), input);
}
