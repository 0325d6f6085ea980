import type { Language } from "./language";

export const ja: Language = {
  stopWords: "現在, 使用, 変更, 今後, 訂正",
  rejectsNext: "",
  rejectsPrevious: "ではなく, じゃなく, でなく, ではない, じゃない, ではありません, は間違い",
  changed: "変更, 変えた, 変わ, 移行",
  from: "",
  questionOpeners: "なぜ, どうして",
  hypothetical: "もし, 仮に, かもしれ, だったら, ですか, でしたっけ",
  oneOff: "今回だけ, 今回は, 今回のみ, 一時的, 今日だけ, とりあえず",
  past: "以前, かつて, 当時, だった, でした",
  ruleOpeners: "必ず, 絶対に, 常に, 重要",
  ruleWords: "必ず, 絶対に, 常に, 禁止, ないこと",
  ruleHeadings: "ルール, 規則, 方針, 規約, 重要",
  basicsHeadings: "アーキテクチャ, 概要, コマンド, 構成",
  workInProgress: "計画, 進捗, 予定",
  units: "second|秒, minute|分, hour|時間, day|日, week|週間, month|ヶ月|か月",
  environments: "production|本番, staging|ステージング, local|ローカル, development|開発環境",
};
