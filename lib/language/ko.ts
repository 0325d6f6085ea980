import type { Language } from "./language";

export const ko: Language = {
  stopWords: "아니, 니라, 니야, 니고, 이제, 지금, 우리, 사용, 니다, 입니, 합니, 에서, 으로, 말고",
  rejectsNext: "",
  rejectsPrevious: "아니라, 아니고, 아니야, 아님, 아닙니다, 말고, 대신",
  changed: "변경, 바꿨, 바뀌, 옮겼",
  from: "",
  questionOpeners: "왜, 혹시",
  hypothetical: "만약, 만일, 아마, 라면, 할까",
  oneOff: "이번만, 이번 한 번, 이번에만, 임시로, 오늘만",
  past: "예전, 이전에는, 당시, 였다, 었다",
  ruleOpeners: "절대, 항상, 반드시, 중요",
  ruleWords: "절대, 항상, 반드시, 금지",
  ruleHeadings: "규칙, 원칙, 선호, 중요",
  basicsHeadings: "아키텍처, 개요, 명령어, 구조",
  workInProgress: "계획, 진행, 할 일",
  units: "second|초, minute|분, hour|시간, day|일, week|주, month|개월",
  environments: "production|운영|프로덕션, staging|스테이징, local|로컬, development|개발 환경",
};
