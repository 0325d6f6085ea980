import type { Language } from "./language";

export const zh: Language = {
  stopWords: "不是, 不对, 现在, 我们, 应该, 已经, 这个, 那个, 一下, 可以, 使用, 而是, 其实, 记住, 以后, 错了",
  rejectsNext: "不是, 不再是, 不要用, 别用, 而非, 不用",
  rejectsPrevious: "不对, 是错的, 改成, 改为, 换成, 改到",
  changed: "改成, 改为, 换成, 改到, 调整, 升级, 迁移",
  from: "从, 由",
  questionOpeners: "为什么, 是不是, 要不要, 能不能",
  hypothetical: "如果, 假如, 假设, 要是, 也许, 可能, 吗",
  oneOff: "这次, 这一次, 暂时, 临时, 仅今天",
  past: "以前, 曾经, 当时, 原来, 原先",
  ruleOpeners: "不要, 禁止, 必须, 永远, 始终, 务必, 切勿, 绝不",
  ruleWords: "禁止, 永远, 始终, 务必, 切勿, 绝不, 一律",
  ruleHeadings: "规则, 规范, 偏好, 原则, 约定, 铁律, 重要",
  basicsHeadings: "架构, 概述, 概览, 命令, 结构, 环境",
  workInProgress: "计划, 待办, 进度, 状态",
  units: "second|秒, minute|分钟, hour|小时|个小时, day|天, week|周, month|个月",
  environments: "production|生产|线上, staging|预发, local|本地, development|开发环境",
};
