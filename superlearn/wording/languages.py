"""Puts the few words that make a plain rule into English, so that one reader serves every language."""

import re

_SPACED = {
    "always": "sempre, siempre, всегда, toujours, immer",
    "never": "nunca, jamais, jamás, никогда не, niemals",
    "don't use": "no uses, n'utilise pas",
    "not": "não, e não, em vez de, ao invés de, en vez de, en lugar de, y no, не, а не, вместо, nicht, statt",
    "use": "usa, usar, usamos, utiliza, используй, используйте, используем, verwende, benutze",
    "run": "rode, ejecuta, запускай",
    "write": "escreva, escribe, пиши",
    "do": "faça, hagas, haz, делай",
    "from now on": "a partir de agora, de agora em diante, a partir de ahora, de ahora en adelante, отныне",
    "in this project": "neste projeto, nesse projeto, en este proyecto, в этом проекте",
    "remember": "lembre-se, recuerda, запомни",
}
_UNSPACED = {
    "never": "(?:永远|千万)(?:不要|别)|禁止|严禁",
    "always": "总是|始终|永远|一律|必ず|常に",
    "from now on": "以后都|以后(?=不|别|请|用)|从现在开始|今後は",
    "remember": "请?记住",
    "not": "而不是|不要再?|(?<![\u4e00-\u9fff])[别不](?=用)",
    "chinese": "中文",
    "english": "英文",
    "we use": "我们使?用",
    "use": "请?(?:使用|改用|(?<![\u4e00-\u9fff])用(?![户例于]))",
}
_MEANINGS = {wording: meaning for meaning, wordings in _SPACED.items() for wording in wordings.split(", ")}
_WORDING = re.compile(rf"(?<![\w/.`-])(?:{'|'.join(sorted(_MEANINGS, key=len, reverse=True))})(?![\w/`-])", re.I)
_NAME, _ENDING = r"(?<![!-~])([!-~]{1,60}(?: [!-~]{1,60}){0,4}) ?", "[\u3040-\u309f]*"
_REWRITES = [
    (re.compile(rf"{_NAME}(?:ではなく|じゃなくて?)、? ?{_NAME}を使{_ENDING}"), r" use \2, not \1"),
    (re.compile(rf"{_NAME}[はを]使わない{_ENDING}"), r" don't use \1"),
    (re.compile(rf"{_NAME}を使(?:って|う){_ENDING}"), r" use \1"),
    *((re.compile(wordings), f" {meaning} ") for meaning, wordings in _UNSPACED.items()),
]
_MARKS = str.maketrans({"。": ". ", "，": ", ", "、": ", ", "：": ": ", "！": "! ", "？": "? ", "’": "'"})


def in_english(text: str) -> str:
    """Every other word stays as it is."""
    if not text.isascii():
        for wording, meaning in _REWRITES:
            text = wording.sub(meaning, text)
        text = re.sub(r" +(?=[ ,:])", "", text.translate(_MARKS)).strip()
    return _WORDING.sub(lambda found: _MEANINGS.get(found[0].lower(), found[0]), text)
