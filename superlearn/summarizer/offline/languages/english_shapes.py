"""The ways in which a rule opens in English, strongest first."""

from superlearn.summarizer.offline.grammar import Needs, shape
from superlearn.summarizer.offline.languages.english_words import VERB

NOTES = (
    r"(?:(?:claude|agents?|gemini)[. ]md|\.?cursor ?rules?"
    r"|copilot[- ]instructions|(?:your|project) (?:memory|rules|notes"
    r"|instructions)|(?:to|in) memory|(?:my|our|the) rules files?)"
)
WRITE = r"(?:add|put|write|note|save|record|update|extend|document|mention|include|store|create|edit|capture)\b"
NOT = r"(?:do not|don'?t)"
MUST = r"(?:should|must|need to|have to|ought to)"
MUST_NOT = r"(?:(?:should|must)(?: not|n'?t)|(?:are|'re) not (?:allowed|supposed) to)"
WE = r"(?:we|you|u|claude)"
TOLD = (
    r"(?:(?:i|we)(?:'ve| have)? (?:already |just )?(?:told|asked|keep telling) you"
    r"|(?:as |like |what )?i (?:already )?said(?: was)?)"
)
HOW_OFTEN = r"how many times (?:do|have|must) i (?:have to |need to )?(?:tell you|told you|say(?: it| this)?)"
AGAIN = r"(?: (?:before|already|again|twice|\w+ times))?[,:]?"
NOT_PAST = (
    r"(?!\w+(?<!e)ed\b|\w+(?<![su])s\b|\w+(?<!br)ing\b|(?:been|got|had|saw|seen|said|was|were|did|ran|the|an?|on)\b)"
)
THINGS = (
    r"(?:tests|commits|commit messages|branches|branch names|prs|pull requests|functions|methods|classes|types|files"
    r"|components|endpoints|migrations|imports|comments|docs|docstrings"
    r"|names|variables|constants|errors|scripts|modules"
    r"|dependencies|queries|timestamps|dates|helpers|services|handlers|changes|code|logic|documentation|secrets)"
)
PROJECT = r"(?:this|our|the) (?:repo|repository|project|codebase|monorepo|team)"

_STATED = (
    shape(
        "a request to record it",
        "rule",
        Needs.NOTHING,
        rf"{WRITE}[^:]{{0,50}}?{NOTES}[^:]{{0,30}}?(?:prevents?|stops?"
        r"|forbids?) (?:you|claude|the agent) from (?:ever )?",
        say="avoid ",
        may_ask=True,
    ),
    shape(
        "a request to record it",
        "rule",
        Needs.NOTHING,
        rf"{WRITE}[^:]{{0,50}}?{NOTES}[^:]{{0,50}}?(?::| -| so(?= you)"
        r"| (?:to (?:say|state|note|mention)|saying|stating)(?: that)?"
        r"|(?<!this) that(?: (?:says|states)(?: that| to)?)?| to(?= always| never| not| use)) ",
        r"(?:make|take) a (?:mental )?note(?: that| to|:) ",
        r"(?:(?:new|general|golden|house|standing|project|one) rule|rule(?: of thumb)?|convention|note to self): ",
        say="",
        may_ask=True,
    ),
    shape(
        "a request to remember",
        "rule",
        Needs.NOTHING,
        r"(?:always )?(?:remember|memori[sz]e)(?: this"
        r"| that)?(?: for (?:next time|later|the future|future sessions))?(?: ?[:,]| -) ",
        r"(?:always )?remember (?:that (?=\S+ \S+ \S)"
        r"|(?=(?:we|i|our \w+ (?:is|are)|always|never|to always|to never|not to|don'?t|use)\b))",
        r"for future (?:reference|sessions)[,:]? ",
        say="",
        may_ask=True,
    ),
    shape("always or never", "rule", Needs.NO_PRODUCT, rf"(?:always|never)(?:,? ever)?,? {NOT_PAST}(?=\S)"),
    shape(
        "always or never",
        "rule",
        Needs.NO_PRODUCT,
        rf"{NOT} ever ",
        "under no circumstances? (?:should you )?",
        say="never ",
    ),
    shape(
        "always or never",
        "rule",
        Needs.NO_PRODUCT,
        rf"{WE} (?:{MUST}|are to) (?=always |never )",
        rf"we (?=(?:always|never) (?!get|have|see|want|need|end|do\b|know|use it){NOT_PAST})",
        say="",
    ),
    shape("always or never", "rule", Needs.WORK, rf"(?:{WE}|i) always (?:{MUST}|want (?:you )?to) ", say="always "),
    shape("always or never", "rule", Needs.WORK, r"(?:we|i) (?:never|don'?t ever) want (?:you )?to ", say="never "),
    shape(
        "always or never",
        "rule",
        Needs.WORK,
        rf"(?:[\w-]+ ){{0,3}}{THINGS} (?:(?:should|must) (?:always|never)|always go) ",
    ),
    shape(
        "always or never",
        "rule",
        Needs.WORK,
        r"(?:the )?(?:cursor )?(?:ai|agents?|assistant) (?:should|must) (?=always |never )",
        say="",
    ),
    shape("always or never", "correction", Needs.CRAFT, r"i (?:always|never) (?:use|want|write|prefer) "),
    shape(
        "a standing order",
        "rule",
        Needs.WORK,
        rf"(?:whenever|every time|each time|any ?time) you \w+ [^,]{{2,60}}? (?:{VERB}|{NOT})[^,]*$",
    ),
    shape("a project fact", "rule", Needs.HABIT, r"we (?:only )?use (?=.*\b(?:never|always)\b)", say="use "),
    shape(
        "a reminder",
        "correction",
        Needs.HABIT,
        rf"(?:remember|{NOT} forget) to ",
        r"keep in mind(?: that|[:,]) (?=we |you |i )",
        say="",
    ),
)
_COMPLAINTS = (
    shape(
        "a complaint",
        "correction",
        Needs.WORK,
        rf"(?:{TOLD}|{HOW_OFTEN}){AGAIN} (?:not to|to not) ",
        say="do not ",
        may_ask=True,
    ),
    shape(
        "a complaint",
        "correction",
        Needs.HABIT,
        rf"(?:{TOLD}|{HOW_OFTEN}){AGAIN} (?:to |that )?(?={VERB}|we |no |never|always|{NOT})",
        r"you (?:always forget|keep forgetting) to |you forgot to (?=.* again\b)",
        r"why (?:didn'?t|don'?t|won'?t) you (?:just )?(?=use|follow)"
        rf"|(?:aren'?t you|you(?:'re| are)) supposed to (?={VERB})",
        say="",
        may_ask=True,
    ),
    shape(
        "a complaint",
        "correction",
        Needs.HABIT,
        r"why (?:aren'?t (?:you|we)|are (?:you|we) not) using ",
        r"(?:i thought we|didn'?t we) (?:were using|used|use|(?:agreed?|decided?) (?:on|to use)) ",
        rf"{WE} should(?: be using|(?:'ve| have) used) ",
        say="use ",
        may_ask=True,
    ),
    shape(
        "a complaint",
        "correction",
        Needs.CRAFT,
        r"why (?:the \w+ )?(?:are you (?:still )?using|did you use(?=.* again)"
        r"|do you keep using) (?!.*(?:instead|rather|not ))",
        say="do not use ",
        may_ask=True,
    ),
    shape("a complaint", "correction", Needs.HABIT, r"(?:can|could) we (?:please )?not ", say="do not ", may_ask=True),
    shape("a complaint", "correction", Needs.NO_PRODUCT, r"(?:stop|quit) using ", say="do not use ", may_ask=True),
    shape(
        "a complaint",
        "correction",
        Needs.WORK,
        r"(?:stop|quit|(?:why do )?you keep(?: on)?) (?!runn|gett|fail|break|miss|forgett|work|every|any)(?=\w+ing )",
        say="avoid ",
        may_ask=True,
    ),
)
_CONVENTIONS = (
    shape("a project fact", "correction", Needs.HABIT, r"we(?:'re| are)? (?:only )?(?:use|using|on) ", say="use "),
    shape(
        "a project fact",
        "correction",
        Needs.NO_PRODUCT,
        rf"we(?: {NOT}| no longer) use |we(?:'re not| are not| aren'?t|'re no longer) using ",
        say="do not use ",
    ),
    shape(
        "a project fact",
        "correction",
        Needs.HABIT,
        rf"we (?:{NOT} (?:do|allow|write|commit|push|put|keep|mock|add|run|merge|edit)"
        r"|only|prefer|follow|keep|put|write|name) ",
        rf"{PROJECT} (?:only )?(?:uses|is using|follows|requires|(?:does not|doesn'?t) use) ",
        r"we(?:'ve| have)? (?:switched|moved|migrated) (?:to|from|off|away) ",
    ),
    shape(
        "a project fact",
        "correction",
        Needs.NO_PRODUCT,
        rf"(?:our|the|all) (?:[\w-]+ )?{THINGS} (?:live|go|belong) (?:in|under|next to|alongside) ",
        rf"(?:[\w-]+ )?{THINGS} (?:live|go|belong) (?:in|under|next to|alongside) ",
        r"(?:our|the) (?:\w+ ){0,2}(?:convention|policy|standard|package manager"
        r"|(?:default|base) branch) (?:here )?is (?!not|wrong)",
        r"\S+ (?:\w+ )?(?:is|are) (?:auto-?)?(?:generated|deprecated)[,;] (?:so )?(?:use|don'?t|do not|never|edit) ",
        rf"we (?:{NOT}|no longer) (?:support|allow) (?=\w+ \w+)",
        r"to (?:run|build|test|deploy|install|lint|start"
        r"|avoid) [^,]{2,40}?,? (?:you (?:need|have) to )?(?:use|run|pass|pipe) ",
    ),
    shape("we should", "correction", Needs.HABIT, rf"{WE} {MUST_NOT} (?!have\b|be\b|need)", say="do not "),
    shape(
        "we should",
        "correction",
        Needs.HABIT,
        rf"(?:{WE} {MUST}|let'?s) (?=(?:only )?(?:prefer|avoid|stick|follow))",
        say="",
    ),
    shape("we should", "correction", Needs.CRAFT, rf"(?:you {MUST}|we (?:must|should)) (?=(?:only )?use)", say=""),
    shape(
        "we should", "correction", Needs.BREADTH, rf"(?:{WE} (?:should|must|have to)|you need to) (?={VERB})", say=""
    ),
    shape(
        "we should",
        "correction",
        Needs.WORK,
        r"(?:all|every|each|any) (?:[\w-]+ ){1,4}(?:should|must"
        r"|(?:needs?|has|have) to) (?!now|still|be (?:fixed|updated|done))",
    ),
    shape(
        "we should",
        "correction",
        Needs.WORK,
        rf"(?:(?!the |some |both |your |which |\w+ing )[\w-]+ ){{0,2}}{THINGS}(?: (?:that"
        rf"|which|with|in|for) [^,]{{3,60}}?)? "
        r"(?:(?:should|must)(?:n'?t)?|(?:is|are) never) (?!now|still|already|pass"
        r"|work|fail|run|be (?:fixed|\w+ing|fine|ok|good|there|done))",
    ),
)
_PREFERENCES = (
    shape(
        "a preference",
        "correction",
        Needs.HABIT,
        r"i(?: would|'d)? (?:\w+ly |much )?prefer (?:that you|if you|you to|to) ",
        say="",
    ),
    shape("a preference", "correction", Needs.HABIT, r"i(?: would|'d)? (?:\w+ly |much )?prefer ", say="prefer "),
    shape(
        "a preference",
        "correction",
        Needs.HABIT,
        rf"i {NOT} (?:want|like) (?:you |us )?to (?!have|see|lose|be\b)",
        say="do not ",
    ),
    shape(
        "a preference",
        "correction",
        Needs.NO_PRODUCT,
        rf"i {NOT} (?:want|like) (?:you |us )?to (?=use )",
        say="do not ",
    ),
    shape(
        "a preference",
        "correction",
        Needs.HABIT,
        rf"i (?:really )?(?:{NOT} (?:want|like)|hate|dislike|can'?t stand) (?!to |the |how |when |what |you )",
        r"i(?:'m| am) not a (?:big )?fan of (?!the )",
        say="avoid ",
    ),
    shape(
        "a preference",
        "correction",
        Needs.HABIT,
        r"i(?: want|'d like| would like| try) to (?=avoid )",
        r"i(?:'d| would) rather (?:you|we) ",
        say="",
    ),
    shape("a preference", "correction", Needs.HABIT, rf"i (?:like|want) (?:all|my|our) (?:\w+ )?{THINGS} "),
)
_ORDERS = (
    shape("a prohibition", "correction", Needs.NO_PRODUCT, rf"(?:{NOT} use|avoid using) (?!the |an? |any |other )"),
    shape(
        "a prohibition",
        "correction",
        Needs.HABIT,
        rf"{NOT} (?!you |we |i |they |need|have|see|know|think|like|want|understand)",
        "avoid ",
    ),
    shape(
        "a prohibition",
        "correction",
        Needs.CRAFT,
        r"no (?:more )?(?:[\w-]+ ){0,2}(?:[\w.-]+)(?=[.!,]*$|,? please|,| in | ever| allowed)",
    ),
    shape(
        "a choice of tool",
        "correction",
        Needs.WORK,
        r"(?:use|prefer) (?!the |an? )(?:[\w.-]+ ){0,2}[\w.-]+,? (?:instead of|rather than|not) (?!the |an? )",
    ),
    shape("a choice of tool", "correction", Needs.HABIT, r"(?:only )?(?:use|prefer|stick (?:to|with)) "),
    shape(
        "a choice of tool",
        "correction",
        Needs.CRAFT,
        r"(?:it'?s )?[\w.-]+(?: [\w.-]+)?,? not [\w.-]+(?: [\w.-]+)?[.!]*$",
    ),
    shape(
        "a way to talk",
        "correction",
        Needs.NOTHING,
        r"(?:answer|reply|respond|speak|talk)(?: to me| me)?(?: only)? in (?:\w+(?:ish|ese|an)"
        r"|french|dutch|hindi|arabic)\b(?<!plain english)",
        r"keep (?:your )?(?:answers|replies|responses|explanations"
        r"|summaries|commit messages|commits|prs|functions) \w+",
    ),
    shape(
        "a general order",
        "correction",
        Needs.BREADTH,
        rf"(?:make sure|ensure)(?: that)? (?:you |to |we )(?={VERB}|{NOT})",
        say="",
    ),
    shape(
        "a general order",
        "correction",
        Needs.BREADTH,
        r"(?:make sure|ensure|keep|put|write|name|follow|run|ask|prefix|place|only|commit|work) ",
    ),
    shape(
        "one way set against another",
        "correction",
        Needs.CONTRAST,
        rf"(?!fix|change|update|remove|delete|look|read|check|show|review){VERB}",
    ),
    shape("a standing order", "correction", Needs.MARKER, rf"{WE}(?: {MUST}|'ll| will)? (?={VERB})", say=""),
    shape(
        "a standing order",
        "correction",
        Needs.MARKER,
        VERB,
        rf"(?:{NOT}|no|i want (?:all|every)) ",
        r"(?:\S+ ){1,5}(?:should|must|go|goes) ",
    ),
)
SHAPES = (*_STATED, *_COMPLAINTS, *_CONVENTIONS, *_PREFERENCES, *_ORDERS)
