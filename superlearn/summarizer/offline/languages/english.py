"""English."""

from superlearn.summarizer.offline.grammar import Language, pattern, words
from superlearn.summarizer.offline.languages.english_shapes import MUST, NOT, NOTES, SHAPES, WRITE
from superlearn.summarizer.offline.languages.english_words import CRAFT, GENERAL, PRODUCT, WORK

_FROM_NOW = r"from (?:now|here) on(?:wards?| out)?|(?:going|moving) forward|henceforth|as a (?:general )?rule"
_LATER = r"in (?:the )?future|(?:for )?next time"
_THAT_WAY = r"(?:(?:it|things) )?(?:that way|this way|like that|like this|that|this|it|so)"

ENGLISH = Language(
    shapes=SHAPES,
    lead_in=pattern(
        r"(?:no+|nope|nah|wait|stop|wrong|again|right|sure|good|great"
        r"|nice|cool|thanks|well|now|hey|look|seriously|claude"
        r"|important|note|reminder|one more thing|for the record|in general|generally|ps)(?: ?[,.:!]+| -+| —) ?",
        r"(?:ok(?:ay)?|yes|yeah|yep|oh|ah|hm+|ugh|dude|actually|also|and|but"
        r"|so|please|pls|plz|just|btw|by the way|fyi)\b[ ,.:!]*",
        r"(?:no+|nope|nah) (?=no\b|use |we |i |you |don'?t |do not |always |never |please |just )",
        r"(?:can|could|would|will) you (?:please )?|(?:can|could) we (?=stop|avoid|make sure|update|add)",
        r"i(?: want| need|'d like| would like) you to |let'?s (?=always|never|make sure|stop|update|add|keep)",
        rf"(?:make sure|be sure|ensure)(?: that)? (?:to|you|we) (?=always|never|{NOT})"
        r"|we (?:also )?need to (?=update|add)",
        r"(?:i (?:also )?(?:want|wanted|forgot) to (?:mention|say)|note) that ",
        rf"(?:{_FROM_NOW}|{_LATER}(?! you| i\b| we\b))\b[ ,:]*",
    ),
    reminder=pattern(
        rf"(?:remember|keep in mind|note|{NOT} forget)(?: (?:that|to)\b[:,]?| this ?[:,]| ?[:,]) *",
        rf"remember (?=(?:we|i|our|always|never|not to|{NOT}|use)\b)",
        rf"you {MUST} (?!not\b|have\b)|(?:that|to) (?=always|never|not )",
    ),
    objection=pattern(r"(?:no+|nope|nah|wrong|stop|wait|actually)(?:[,.!]| -| no\b| use| we\b| don)"),
    standing=pattern(
        rf"\b(?:{_FROM_NOW}|in (?:all )?future sessions)\b",
        rf"^(?:\w+,? )?(?:{_LATER})\b(?!,? (?:i|we|it|the|there|this)\b)",
        rf"(?<=\w) (?:{_LATER})(?=[.!]*$)(?<!this in the future)",
        r"^(?:whenever|every time|each time|any ?time) you\b",
    ),
    one_off=words(
        r"(?:this|just|for) once|this (?:one )?time|one[- ]off"
        r"|for (?:now|the moment|the time being)|right now|at the moment",
        r"today|tonight|yet|temporar\w+|in this (?:case|instance)"
        r"|at this (?:point|stage)|until (?:i|we|you|it)|as an exception",
        r"(?:for|in|on|during) this (?:one|task|pr|change|fix|commit|run"
        r"|session|step|test|file|ticket|demo|chat|conversation)",
    ),
    not_a_rule=pattern(
        r"never ?mind|no (?:idea|problem|worries|need|thanks|way|luck|changes?|errors?|difference)\b"
        rf"|{NOT} (?:worry|bother|care)",
        rf"{NOT} (?:write|change|edit|modify|touch|run|do|make"
        r"|implement) (?:any ?(?:thing|more)|(?:any |the )?(?:code|changes|files))"
        r"(?! (?:in|under|without|unless|comments)\b)",
        r"(?:make sure|ensure)(?: that)? (?:\w+ ){0,4}(?:pass(?:es|ing)?|works?|green|builds?|compiles?)\b",
        r"(?:all )?(?:\w+ )?tests should (?:all )?(?:pass|be (?:green|passing)) now"
        r"|no comments?[.!]*$|use \S+ to \w+ (?:the|this|it)\b",
        r"run (?:all )?(?:of )?(?:the )?tests(?: again)?[.!]*$|run all "
        r"|use (?:the |a |\d+ )?\S+ (?:skill|agent|tool|mcp)\b(?!.*(?:instead|not ))",
        r"never (?:heard|thought|knew|happens?|again[.!]*$)"
        r"|always (?:good|nice|happy|fun|true|false|null|empty|zero|same)\b",
        r"stop \w+ing (?:and|it|now)\b|keep (?:going|working|trying)",
    ),
    question=pattern(
        r"(?:why|how|what|which|where|who)\b",
        r"(?:should|shall|is|are|does|did|would|could|can|do)(?:n'?t)? (?:i"
        r"|we|it|this|that|there|the|they)\b|(?:do|did|are) you\b",
    ),
    hearsay=words(
        r"(?<!i )(?<!i already )(?:says?|said|saying)|wrote|reads|states|claims?"
        r"|suggest(?:s|ed)|recommends|according to|tells? (?:me|us|it)",
        r"maybe|perhaps|might|probably|not sure|i wonder|i guess|what if"
        r"|suppose|imagine|for example|e\.g|something like|used to",
    ),
    pointing=pattern(
        r"\b(?:this|these|those)\b(?! (?:repo|repository|project|codebase|monorepo|team|machine)\b)",
        r"^(?:(?:do not|don't|always|never|avoid) )?\w+ (?:it|them|that|one|both|either|so)\b",
        r"\b(?:(?:in|for|of|with|like|about|to|do|from) that|above|below"
        r"|the (?:same|other|previous|first|second|last)\b(?! \w+s\b))\b",
        r"\b(?:option|step|phase|line|item|point|approach|issue|pr) #?(?:\d+|[a-d])\b|https?://"
        r"|\[image|\byou just\b|\b(?:there|like:?|following:?)[.!]*$|\bbullet \d",
    ),
    condition=words(
        r"when(?:ever)?(?! possible)|(?:every|each|any|next) ?time(?= \w)|before|after|if(?! possible)|unless|while",
        r"^(?:for|in|on|inside|under)(?! (?:the )?future| now| general| example)",
    ),
    reason=pattern(
        r"[,;]? \(?(?:because|since|cause|cuz|as(?= (?:it|that|they|this|we)\b))(?! of\b) ",
        r"[,;]? (?=so (?:that|we|i|it|they|you)\b|otherwise \w|or else\b)",
        r"(?:[,;:]| -+| ?—) ?(?=(?:it|that|they|this|there)(?:'s|'re| is| are| will| can| \w+s| break| \w+n't)\b)",
        r"^(?:because|the reason is(?: that)?|reason:) |^(?=otherwise\b|that way\b"
        r"|(?:it|that|they) (?:breaks?|causes?|keeps?|makes?|(?:is|are) too)\b|it's too\b)",
    ),
    task=pattern(
        r"(?:[,;]| and| so| -+) (?:and |so |then |please |just )*(?:now "
        r"|(?:can|could) you |go ahead|go back|let'?s |continue|carry on"
        r"|try again|revert|redo|undo|retry|proceed"
        r"|(?:fix|remove|change|update|switch|rewrite) (?:it|this|that|those|these)\b)",
        r",? (?:please|pls|plz|thanks|thank you|thx)[.!?]*$|, (?:ok(?:ay)?|got it|understood|remember)[.!?]*$",
    ),
    contrast=words(r"instead|rather than|(?<!do )(?<!should )(?<!must )(?<!is )(?<!are )not|never|over(?! the)"),
    general=GENERAL,
    craft=CRAFT,
    work=WORK,
    product=PRODUCT,
    keep_this=pattern(
        rf"\b(?:(?<!i )(?<!n't )(?<!you )(?<!to )remember|memori[sz]e|{NOT} forget|make a note of) (?:this|that|it)"
        r"(?=[.!)]*$| (?:for|in|from|going|next|please|rule)\b)",
        rf"\b{WRITE} (?:this|that|it|these)(?: \w+)? (?:(?:to|in|into) )?(?:the |my |our )?@?{NOTES}",
        r"\bkeep (?:this|that) in mind (?:for|from|going|in the)|^remember[.!]*$",
    ),
    agreement=pattern(
        r"(?:yes|yeah|yep|right|correct|exactly|good|perfect)\b[ ,.!-]*(?:and |please )?"
        rf"(?:(?:we |i )?always (?:do {_THAT_WAY}|do)|always|keep doing {_THAT_WAY}"
        rf"|do {_THAT_WAY} (?:every time|{_FROM_NOW})"
        r"|that(?:'s| is) (?:how we (?:always )?do (?:it|things)"
        r"|(?:our|the) (?:convention|rule|standard)|what we always do))"
        r"(?: here| in this \w+)?[.!]*$"
    ),
    instead_of="{action} instead of {rival}",
)
