import type { Language } from "./language";

export const pt: Language = {
  stopWords: `agora, ao, aos, as, com, como, da, das, de, do, dos, ela, ele, em, essa, esse, está, eu, foi, gente, isso, já, mais,
    mas, na, não, nas, no, nos, nosso, os, ou, para, pela, pelo, por, pra, que, são, se, sem, sempre, seu, sim, só, sua, tá,
    tem, um, uma, usa, usamos, verdade, você`,
  rejectsNext: "não, em vez de, ao invés de, no lugar de, não mais",
  rejectsPrevious: "está errado, tá errado",
  changed: "mudou, mudamos, passou, passamos, trocamos, aumentamos, reduzimos, migramos",
  from: "de, do, da",
  questionOpeners: "por que, será que, qual, quanto",
  hypothetical: "e se, se fosse, talvez, suponha, seria",
  oneOff: "desta vez, dessa vez, por enquanto, só hoje, temporariamente",
  past: "era, eram, foi, foram, havia, estava, antigamente",
  ruleOpeners: "nunca, sempre, jamais, evite, evitar, importante, não use, não usar, não faça",
  ruleWords: "nunca, sempre, jamais",
  ruleHeadings: "regra, regras, preferências, princípios, convenções",
  basicsHeadings: "arquitetura, visão geral, comandos, estrutura, ambiente",
  workInProgress: "plano, pendente, pendências, andamento",
  units:
    "second|segundo|segundos, minute|minuto|minutos, hour|hora|horas, day|dia|dias, week|semana|semanas, month|mês|meses, year|ano|anos",
  environments: "production|produção, development|desenvolvimento, staging|homologação",
};
