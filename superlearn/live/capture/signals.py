"""Marks the prompts that may hold a rule. A mark only decides when one is read; a strong one also buys a model call."""

from __future__ import annotations

from superlearn.live.base.sentences import clauses

SCAN_LIMIT = 8000
SHORT = 150


def _cues(text: str) -> list[str]:
    """A space at either end marks the edge of a word, and `|` that of a clause."""
    return text.replace("\n", "").split(",")


ONE_OFF = _cues("this once,this time,for now,temporarily,esta vez,essa vez,этот раз,这次,今回")
STANDING = _cues("""
| always ,| never , we always , you should always ,| from now on , from now on |,| going forward ,| remember ,
| siempre ,| sempre ,| nunca , de ahora , de agora ,| всегда ,| никогда ,запомни,记住,以后都,永远不要,今後は,必ず,絶対に
""")
_STRONG = STANDING + _cues("""
| no | use ,| no use ,| no | we ,| no | don't use ,| stop using ,| we use , i told you , how many times ,
 to claude.md, to agents.md,| no | usa ,| não | use ,| нет | использ,ではなく,じゃなく
""")
_HARMLESS = _cues("never mind,no idea,no problem,no worries,don't know,don't see,don't think,don't worry,not working")
_WEAK = _cues("""
 always , never , ever , remember , future , next time , whenever , every time , everywhere , where possible ,
claude.md,agents.md, agents md , cursor rule, a rule , memory , convention,| use , we use , uses ,
 i hate , recuerda , instead , rather ,
 prefer,| don't ,| dont ,| do not ,| avoid ,| stop , we should , we must , i thought we , you keep , you forgot ,
 usa , usamos , en vez , em vez ,| não ,использ,| не ,вместо,不要,别用,必须,应该,以后,而不是,使用,用 ,| 用,使って,ないで
""")
_WEAK_WHEN_SHORT = _cues("| no ,| not , using , must , ensure , make sure , keep ")


def detect(text: str) -> str:
    """How likely `text` is to hold a rule: "strong", "weak" or ""."""
    said = outline(text)
    if has(said, _STRONG):
        return "weak" if has(said, ONE_OFF) else "strong"
    return "weak" if has(said, _WEAK) or (len(text) <= SHORT and has(said, _WEAK_WHEN_SHORT)) else ""


def has(said: str, cues: list[str]) -> bool:
    return any(map(said.__contains__, cues))


def outline(text: str) -> str:
    """The prose of `text` as `| one clause | the next |`."""
    lines = "\n".join(text[:SCAN_LIMIT].split("```")[::2]).splitlines()
    found = clauses("\n".join(line for line in lines if not line.startswith(">")))
    said = f"| {' | '.join(' '.join(clause.words) for clause in found)} |".replace(" do | not ", " do not ")
    for phrase in _HARMLESS:
        said = said.replace(phrase, "_")
    return said
