"""Puts the few words that make a plain rule into English, so that one reader serves every language."""

import re

_SPACED = {
    "always": "sempre|siempre|всегда|toujours|immer",
    "never use": "no uses|n'utilise (?:pas|jamais)",
    "never": "nunca|jamais|jamás|никогда не|niemals",
    "not": "(?:e )?não|em vez d[eoa]|ao invés de|en (?:vez|lugar) de|y no|(?:а )?не|вместо|au lieu de|nicht|statt",
    "use": "usa|usar|usamos|utiliza|utilize(?= \\w+,)|используй(?:те)?|используем|utilisez?|verwende|benutze",
    "from now on": "a partir de agora|a partir de ahora|de ahora en adelante|отныне",
    "in this project": "nes[st]e (?:projeto|repo)|en este (?:proyecto|repo)|в этом проекте",
}
_UNSPACED = {
    "never": "(?:永远|千万)(?:不要|别)|禁止|严禁",
    "always": "(?:总是|始终|永远|一律)|必ず|常に",
    "from now on": "以后都?|今后|从现在开始|今後は?",
    "not": "而不是|不要再?|别再?",
    "use": "请?(?:使用|改用|(?<![\u4e00-\u9fff])用)",
}
_NAME = r"(`[^`]+`|[!-~]+(?: [!-~]+)*)"
_WORDS = [
    (re.compile(rf"{_NAME} ?(?:ではなく|じゃなくて?)、? ?{_NAME} ?を使[\u3040-\u309f]*"), r" use \2, not \1"),
    (re.compile(rf"{_NAME} ?[はを]使わない[\u3040-\u309f]*"), r" don't use \1"),
    (re.compile(rf"{_NAME} ?を使(?:って|う)[\u3040-\u309f]*"), r" use \1"),
    *((re.compile(words), f" {meaning} ") for meaning, words in _UNSPACED.items()),
    *((re.compile(rf"(?<![\w/.-])(?:{words})(?![\w/-])", re.I), meaning) for meaning, words in _SPACED.items()),
    (re.compile("。"), ". "),
]


def in_english(text: str) -> str:
    """Every other word stays as it is."""
    for wording, meaning in _WORDS:
        text = wording.sub(meaning, text)
    return text
