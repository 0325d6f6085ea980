import type { Language } from "./language";

export const en: Language = {
  stopWords: `a, about, actually, after, again, ah, all, already, also, always, am, an, and, any, anymore, are, aren, as, at,
    back, be, because, been, before, being, btw, but, by, can, cant, correct, correction, could, did, didn, do, does, doesn,
    doing, don, dont, each, every, for, from, fyi, get, gets, go, goes, going, got, had, has, have, he, her, here, hey, his,
    hm, how, if, im, in, instead, into, is, isn, isnt, it, its, ive, just, let, lets, like, ll, longer, make, me, meant, mind,
    more, must, my, nah, need, needs, never, no, nope, not, note, now, nowadays, of, oh, ok, okay, on, one, only, oops, or, our,
    please, pls, put, rather, re, really, remember, right, run, running, runs, said, set, she, should, since, so, some, sorry,
    still, than, thanks, that, thats, the, their, them, then, there, these, they, thing, this, those, tho, though, to, told,
    too, up, us, use, used, uses, using, ve, very, wait, want, was, way, we, well, were, what, when, where, which, while, who,
    why, will, with, would, wrong, yeah, yes, you, your`,
  rejectsNext:
    "not, isn't, isnt, aren't, arent, no longer, instead of, rather than, never, don't use, dont use, stop using, used to be",
  rejectsPrevious: "is wrong, is outdated, is out of date, is incorrect, is gone, was wrong, is the old, was the old",
  changed:
    "changed, moved, switched, bumped, raised, lowered, increased, reduced, upgraded, downgraded, migrated, renamed, extended, shortened, went, dropped, cut",
  from: "from",
  questionOpeners:
    "is it, is that, is the, is this, are we, are you, are the, should, shouldn't, shouldnt, could we, can we, would, wouldn't, why, what, whats, what's, how, which, do we, did we, does, do you, isn't it, isnt it, wasn't, wasnt",
  hypothetical:
    "if, maybe, perhaps, might, suppose, imagine, pretend, hypothetically, in case, not sure, i wonder, wondering, thinking about, thinking of, considering, someday, would be, for example, let's say, lets say",
  oneOff:
    "this once, just once, this time, for now, for today, today only, just today, for tonight, for this run, for this test, for this one, for this demo, for this session, this one only, temporarily, temporary, one-off, one off, for the moment, for a sec",
  past: "was, were, had, used to, previously, formerly, originally, back when, back then, at the time, no longer, the old, once, ago",
  ruleOpeners:
    "never, always, do not, don't, dont, avoid, must, you must, ask, prefer, only, important, critical, rule, warning, make sure, be sure, remember to, under no circumstances",
  ruleWords: "never, always, the user wants, user prefers, the user prefers, user wants",
  ruleHeadings:
    "rule, rules, principle, principles, preference, preferences, feedback, convention, conventions, policy, policies, guidelines, important, critical, never, always, working with, workflow",
  basicsHeadings:
    "architecture, overview, basics, commands, stack, structure, layout, setup, quick start, quick reference, environment",
  workInProgress: "plan, todo, status, progress, wip, roadmap, handoff",
  units: `millisecond|milliseconds|ms, second|seconds|sec|secs|s, minute|minutes|min|mins, hour|hours|hr|hrs|h, day|days|d,
    week|weeks, month|months, year|years, percent|%, kilobyte|kb|kib, megabyte|mb|mib, gigabyte|gb|gib, pixel|pixels|px,
    euro|euros|eur|€, dollar|dollars|usd`,
  environments:
    "production|prod, staging|stage|preprod, local|locally|localhost|laptop, development|dev, qa|uat, sandbox, ci",
};
