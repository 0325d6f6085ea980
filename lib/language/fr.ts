import type { Language } from "./language";

export const fr: Language = {
  stopWords: `au, aux, avec, ça, ce, ces, cette, dans, de, depuis, des, désormais, du, elle, en, est, et, fait, faut, il, ils, je,
    la, le, les, maintenant, mais, ne, non, notre, nous, on, ou, par, pas, plus, pour, qu, que, qui, sa, se, ses, son, sont,
    stp, sur, toujours, tu, un, une, utilise, vous`,
  rejectsNext: "pas, et non, non pas, au lieu de, plutôt que, à la place de, n'est plus",
  rejectsPrevious: "est faux, c'est faux",
  changed: "changé, passé, passée, passés, déplacé, augmenté, réduit, migré",
  from: "de, du",
  questionOpeners: "est-ce, pourquoi, quel, quelle, combien",
  hypothetical: "si, peut-être, imagine, supposons, serait",
  oneOff: "cette fois, pour l'instant, pour le moment, pour aujourd'hui, temporairement, exceptionnellement",
  past: "était, étaient, avait, autrefois, auparavant, à l'époque",
  ruleOpeners: "jamais, ne jamais, ne pas, toujours, évite, éviter, il faut, interdit",
  ruleWords: "jamais, toujours",
  ruleHeadings: "règle, règles, préférences, principes, consignes",
  basicsHeadings: "aperçu, commandes, environnement",
  workInProgress: "avancement, à faire, statut",
  units: "second|seconde|secondes, hour|heure|heures, day|jour|jours, week|semaine|semaines, month|mois, year|ans",
  environments: "development|développement, staging|préprod|recette",
};
