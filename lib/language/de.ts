import type { Language } from "./language";

export const de: Language = {
  stopWords: `aber, als, am, auch, auf, aus, bei, bitte, das, dass, dem, den, der, des, die, doch, du, ein, eine, einen, einem, er,
    es, für, haben, hat, ich, im, immer, inzwischen, ist, ja, jetzt, läuft, mal, mehr, mit, nach, nee, nein, nicht, noch, nur,
    oder, schon, seit, sie, sind, sondern, übrigens, um, und, uns, unser, unsere, vom, von, wir, wird, zu, zum, zur`,
  rejectsNext: "nicht, statt, anstatt, anstelle von, nicht mehr, keine, kein",
  rejectsPrevious: "ist falsch, stimmt nicht, ist veraltet",
  changed: "geändert, umgestellt, gewechselt, erhöht, gesenkt, verschoben, umgezogen, migriert",
  from: "von",
  questionOpeners: "warum, wieso, sollen wir, sollten wir, ist das, welche, welcher",
  hypothetical: "wenn, vielleicht, angenommen, wäre, eventuell",
  oneOff: "diesmal, dieses mal, dieses eine mal, ausnahmsweise, vorerst, vorübergehend, nur heute",
  past: "war, waren, hatte, früher, damals, ursprünglich",
  ruleOpeners: "nie, niemals, immer, stets, wichtig, vermeide",
  ruleWords: "nie, niemals, immer",
  ruleHeadings: "regel, regeln, vorlieben, prinzipien, konventionen, wichtig",
  basicsHeadings: "architektur, überblick, befehle, struktur, umgebung",
  workInProgress: "fortschritt, offene punkte",
  units:
    "second|sekunde|sekunden, minute|minuten, hour|stunde|stunden, day|tage|tagen, week|woche|wochen, month|monat|monate|monaten, year|jahr|jahre|jahren",
  environments: "production|produktion, development|entwicklung, local|lokal",
};
