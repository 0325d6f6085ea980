import type { Language } from "./language";

export const es: Language = {
  stopWords: `ahora, al, algo, así, como, con, cuando, de, del, desde, el, ella, en, era, es, esa, ese, eso, esta, están, este, esto,
    ha, han, hay, hemos, la, las, le, les, lo, los, más, me, mi, muy, ni, no, nos, nuestro, ojo, para, pero, perdón, por, porfa,
    que, se, ser, si, siempre, sin, sino, solo, son, su, sus, te, tu, un, una, uno, usa, usamos, usar, va, vale, ya, yo`,
  rejectsNext: "no, en vez de, en lugar de, ya no, nunca",
  rejectsPrevious: "está mal, es incorrecto, ya no vale",
  changed: "cambió, cambiamos, cambiado, pasó, pasamos, pasado, subimos, bajamos, movimos, ampliamos, migramos",
  from: "de, del",
  questionOpeners: "¿, por qué, cuál, cuánto, cuántos",
  hypothetical: "si, quizá, quizás, tal vez, a lo mejor, imagina, supongamos, sería",
  oneOff: "esta vez, por ahora, por hoy, solo hoy, de momento, temporalmente",
  past: "era, eran, fue, fueron, había, estaba, antiguamente, anteriormente, ya no",
  ruleOpeners: "nunca, siempre, jamás, evita, evitar, hay que, importante, prohibido, no uses, no usar, no hagas",
  ruleWords: "nunca, siempre, jamás",
  ruleHeadings: "regla, reglas, normas, preferencias, principios, convenciones, importante",
  basicsHeadings: "arquitectura, resumen, comandos, estructura, entorno",
  workInProgress: "plan, pendiente, pendientes, estado, progreso",
  units:
    "second|segundo|segundos, minute|minuto|minutos, hour|hora|horas, day|día|días, week|semana|semanas, month|mes|meses, year|año|años",
  environments: "production|producción, development|desarrollo, staging|preproducción",
};
