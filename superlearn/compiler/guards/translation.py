"""Rewrites the few ways that other languages forbid or recommend a thing, so that one grammar reads them all.

Any other word stays as it is, and a clause that holds one gives no guard.
"""

import re

_NAME = r"(?<![!-~])((?:`[^`]+`|[!-+\--~]{1,80})(?: [!-+\--~]{1,80}){0,5}?)"
_NEVER = "(?:请|永远|千万|绝对|以后|都)*(?:不要|不准|不许|不能|禁止|别|勿)(?:再|直接|手动)*"
_REWRITES = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        ("[，、]", ", "),
        ("[。；！]", "; "),
        ("这个项目[里中]?|本项目|この(?:リポジトリ|プロジェクト)では|いいえ|不对|常に|必ず|絶対に", ""),
        (rf"{_NAME} ?(?:ではなく|じゃなくて) ?,? ?{_NAME} ?を?使[っうい][ぁ-ん]*", r"use \2, not \1"),
        (rf"{_NAME} ?[はを](?:使わない|使うな|実行しない|禁止)[ぁ-ん]*", r"never use \1"),
        (rf"{_NAME} ?[はを](?:直接)?(?:編集|変更)しない[ぁ-ん]*", r"never edit \1"),
        (rf"{_NAME} ?を使[っうい][ぁ-ん]*", r"use \1"),
        (f"{_NEVER}(?:使用|用|运行|执行)", ", never use "),
        (f"{_NEVER}(?:修改|编辑|改动|改|动)", ", never edit "),
        (f"{_NEVER}(?:读取|读|查看)", ", never read "),
        ("而不是|不是", ", not "),
        ("(?:请|一律|始终|总是|统一|以后|都|要|只)*(?:使用|改用|用)(?= ?[`a-z])", " use "),
        (r"\b(?:nunca|jamais|não|nao|no) (?:uses?|usar|utilize|rode|ejecutes)\b(?<!no use)(?: o\b)?", "never use"),
        (r"\b(?:nunca|jamais|não|nao|no) (?:edites?|altere|modifiques?)\b(?: o\b)?", "never edit"),
        (r"\b(?:em vez d[eo]|ao invés d[eo]|en (?:vez|lugar) de|au lieu de|anstatt|statt)\b", "instead of"),
        (r"\b(?:nunca|jamais|niemals)\b", "never"),
        (r"\b(?:não|nicht)\b(?!,)", "not"),
        (r"\b(?:sempre|siempre|toujours|immer)\b", "always"),
        (r"\b(?:usa|utilise|verwende|benutze|nutze)\b", "use"),
    )
]


def in_english(text: str) -> str:
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return text
