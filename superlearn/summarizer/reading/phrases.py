"""The few turns of phrase that the checks on a model's answer go by."""

import re

# The user says that something is meant to last.
STANDING = re.compile(
    r"\b(?:always|never(?! mind)|from now on|going forward|in (?:the )?future|(?:every|each) time(?= you| we)|whenever"
    r"|(?<!i )(?<!n't )remember|(?:claude|agents)[. ]md|(?:to|into) (?:your |the |my |our )?(?:\w+ )?(?:memory|rules)"
    r"|siempre|nunca|recuerda|de ahora en adelante|sempre|lembre|de agora em diante|всегда|никогда|запомни|впредь)\b"
    r"|总是|始终|永远|以后|今后|记住|一律|常に|必ず|今後|絶対に|覚えて",
    re.IGNORECASE,
)
# The user points at something that was just said or done.
POINTER = re.compile(
    r"\b(?:(?:do|does|did|doing|done|remember|add|put|save|record|note|write|keep|follow|use|run|like) (?:it|this|that)"
    r"(?= *(?:$|[,.!?;]|(?:to|in|into|down|way|for|from|before|after|when|whenever|every|again|please|first|here)\b))"
    r"|(?:this|that) way|that'?s (?:how|the way|right|correct)|así|assim|(?:recuerda|lembre(?:-se)?) (?:eso|esto|disso)"
    r"|так|запомни это)\b|这样|这么|记住这|そうして|それを|これを",
    re.IGNORECASE,
)
# The part of an instruction that names what not to do. In "never push without X", X is wanted.
UNWANTED = re.compile(
    r"(?:(?<![\w-])(?:not|don['’]?t|never|no|avoid|stop|instead of|rather than|não|nunca|e[nm] vez de|не|вместо)"
    r"(?![\w-]| forget| skip| omit)|不要|而不是|禁止|别)(?:`[^`]*`|[^,;:.—，；。`]|[.:](?=\S))*?"
    r"(?=$|[,;—，；。]|[.:](?:\s|$)| (?:and|but|then|always|without|unless|until|before|except)\b)",
    re.IGNORECASE,
)
# A prompt that only keeps the agent going.
SMALL_TALK = re.compile(
    r"(?:\W*\b(?:yes|yep|yeah|no|nope|ok|okay|sure|thanks|thank you|great|nice|good|looks|lgtm|done|next|please|and"
    r"|continue|proceed|go|ahead|on|do|it|try again|retry|commit|push|sim|sí|да|继续|好的?|はい|[a-z]|\d+)\b)*\W*",
    re.IGNORECASE,
)
