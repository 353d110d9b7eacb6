"""English vocabulary: what a sentence is about, and the verbs that open an order."""

from superlearn.summarizer.offline.grammar import words

VERB = (
    "(?:use|run|add|put|keep|write|make|create|name|call|prefix|suffix|follow|check|test|commit|push|pull|merge|rebase"
    "|squash|ask|tell|let me|prefer|avoid|stick|place|store|save|import|export|return|throw|raise|log|wrap|format|lint"
    "|build|install|update|bump|document|include|mention|answer|reply|respond|speak|talk|explain|be|do|start|open|read"
    "|look|search|verify|validate|ensure|pass|pipe|set|define|declare|handle|treat|sort|order|group|split|separate"
    "|leave|skip|fix|delete|remove|edit|modify|change|touch|work|go|give|show|try|stop|wait|deploy|release|tag|sign"
    "|branch|stage|generate|regenerate|pin|quote|indent|spell|annotate|mock|inject|activate|rebuild|restart|clean|plan"
    r"|default|refer|link|list|print|review|think|confirm|summari[sz]e"
    r"|move|copy|get|take|send|apply|assume|rely|only \w+)\b"
)
_BARE = r"(?!(?:the|an?|any|my|your|its|this|that|these|those|it|them|other|more|some|to|in|on|for|with|now|\d+)\b)"
# Points of style and ways of working. To name one is nearly always to speak of a convention.
CRAFT = words(
    r"mock(?:s|ing|ed)?|stub(?:s|bing)|fixtures|table[- ]driven|tdd"
    r"|snapshots? tests?|test coverage|(?:fake|dummy) data",
    r"emojis?|em[- ]?dash(?:es)?|semicolons?|tabs(?=,? (?:not|for|instead|over))|(?:not|of|over|use) tabs|indent\w*",
    r"(?:\d|two|four|use) spaces|(?:single|double) quotes|trailing \w+|line length|long lines|oxford comma|hyphens",
    r"(?:camel|snake|kebab|pascal|title|sentence)[-_ ]?case|naming"
    r"|conventions?|abbreviations|(?:us|uk|british|american) \w+",
    r"comments(?! (?:on|from|section))|docstrings?|jsdoc"
    r"|type (?:hints?|annotations?|assertions?|casts?|aliases)|f-strings",
    r"(?:default|named) exports?|(?:relative|absolute|wildcard|inline|star|dynamic) (?:imports?|paths)|barrel \w+",
    r"(?:arrow|helper|pure) functions|(?:class|functional|function|server) components|early returns?|guard clauses",
    r"nested \w+|ternar(?:y|ies)|tuples|enums|interfaces|dataclasses|singletons?|globals|global (?:state|variables)",
    r"reflection|inheritance|composition|dependency injection|magic (?:numbers|strings|values)|hard[- ]?cod\w+",
    r"inline (?:styles?|css|sql)|raw sql|async/await|callbacks|try[/ -](?:catch|except)|bare except|unwrap|panics?",
    r"console\.log|print statements|logger|ts-ignore|eslint-disable"
    r"|noqa|type: ignore|`any`|any types?|as any|!important",
    r"force[- ]?push\w*|--?force|--no-verify|amend\w*|rebas\w+|squash\w*"
    r"|stash\w*|merge commits|worktrees?|feature branch\w*",
    r"(?:to|on|into|from|off|against|not) (?:the )?(?:latest )?(?:main"
    r"|master|develop|trunk)(?! (?:page|menu|screen|\w+ing))",
    r"commit messages?|conventional commits?|co-?author\w*|attribution"
    r"|sign-?offs?|(?:pr|pull request) (?:titles|descriptions)",
    r"(?:generated|vendored|lock) ?(?:files?|code)|vendor|migrations"
    r"|secrets|credentials|\.env|(?:new|extra) dependencies",
    r"backwards?[- ]compat\w+|fallbacks|workarounds|shims|placeholders|over-?engineer\w*|dev server|design system",
    r"(?:directory|folder|project) (?:layout|structure)|(?:its|their) own files?"
    r"|business logic|utc|standard library|stdlib",
    r"(?:production|prod|real|mock) (?:\w+ )?(?:database|db|data)|linter|formatter|type[- ]?check\w*|test suite",
)
WORK = words(
    r"tests?|testing|specs?|commit\w*|push\w*|merg\w+|branch\w*|prs?|pull requests?|git|ci|lint\w*|builds?|releas\w+",
    r"deploy\w*|code|codebase|repo|repository|files|folders|director(?:y|ies)"
    r"|modules|packages?|librar(?:y|ies)|scripts?",
    r"dependenc(?:y|ies)|imports?|exports|functions|methods|class(?:es)?"
    r"|types|variables|constants|components|endpoints?",
    r"docs|documentation|readme|changelog|markdown|comment|logs?|logging|exceptions|errors|validation|queries|sql",
    r"schemas?|migration|config\w*|env|environment|commands?|terminal|shell|tools?|production|prod|staging|apis?",
    r"names|patterns?|frameworks?|hooks|helpers|utilit(?:y|ies)|handlers"
    r"|services|models?|plans?|changes|(?:sub-?)?agents?|skills?",
    r"timestamps|dates|database|db|orm|format\w*|refactor\w*|versions?|warnings|english|answers|responses|summaries",
)
PRODUCT = words(
    r"buttons?|pages?|screens?|modals?|dialogs?|pop-?ups?|toasts?"
    r"|tooltips?|menus?|side ?bar|nav ?bar|header|footer|tab",
    r"drop-?down|check ?box\w*|text ?box\w*|icons?|logo|banner|cards?|panels?|chart|spinner|form|column|rows?|section",
    r"colou?rs?|fonts?|padding|margin|borders?|background|hover\w*|click\w*|scroll\w*|animat\w+|\d+ ?px|width|height",
    r"display\w*|show(?:s|n|ing)?|visible|hidden|hide|render\w*|appears?"
    r"|select(?:ed|ion)|expand\w*|collaps\w+|redirect\w*",
    r"users?|customers?|players?|visitors?|admins?|enem(?:y|ies)|camera|log ?in|logged|sign[- ]?(?:in|up)|cart|ui",
    r"notifications?|dashboard|(?:the|this|my|our) (?:app|program|game"
    r"|bot|site|website|feature)|blue|red|green|dark mode",
)
GENERAL = words(
    r"everywhere|anywhere|ever|any ?more|at all times|in general|generally|across the \w+|throughout|consistently",
    r"(?:where|wherever|whenever|when|if) (?:possible|you can)|as (?:\w+ )as possible|unless",
    r"(?:every|each) (?:single )?(?:time|commit|change|push|pr|release|edit|run|test|new"
    r"|public|endpoint|component|migration|function|class|file|module)",
    r"all (?:of )?(?:the |our |my )?(?:new|public|queries|imports|logging|code|tests"
    r"|files|functions|classes|types|commits|changes|endpoints|places)",
    r"(?:is|are) all|(?:in|for|on) (?:this|our|my) (?:repo|repository|project|codebase|monorepo|team)|any (?:new|code)",
    r"without (?:asking|my|permission|approval|being asked|checking|running|telling)|always|never|for new \w+",
    r"(?:when|if|until) i (?:\w+ly )?(?:ask|say|tell)",
    r"(?:before|when|after) (?:you )?(?:committ|push|merg|releas|writ|add|creat|runn|mak|edit|chang|open|deploy)ing",
    r"before (?:you )?(?:commit|push|merge)|when(?:ever)? you \w+|(?:for|on) the next \w+|by default",
    r"(?:not|don'?t|no) [^,]{0,40}?(?:by hand|manually|direct(?:ly)?|yourself|on your own|for me)",
    # A noun with no article speaks of the whole kind: "don't add wrapper classes", "use zod for validation".
    rf"^(?:(?:do not|don'?t) \w+|avoid|prefer(?: \w+ing)?) (?:{_BARE}[\w-]+ ){{0,2}}{_BARE}(?!tests"
    r"|changes|files)\w+[^\Wsu]s",
    rf"^(?:use|prefer) {_BARE}[^,]{{2,40}} (?:for|over|in) {_BARE}\w+|^(?:keep|put) (?:our|all) \w+",
)
