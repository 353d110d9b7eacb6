"""What a review comment says, once its code, markup and manners are taken off."""

import re
from dataclasses import dataclass

from superlearn.live.base.redact import redact
from superlearn.live.base.text import one_line, plain_newlines
from superlearn.proposals.findings.finding import TEXT_LIMIT
from superlearn.wording.markdown import read_blocks
from superlearn.wording.terms import terms

_FOLDED = re.compile(r"(?s)<details\b.*?(?:</details>|\Z)")
_DECORATION = re.compile(
    r"(?<![\w`])@[\w-]+[,:]?|!\[[^\]\n]{0,80}\]\([^)\n]{0,300}\)|</?sub>|(?<!\w):[a-z_+]{2,30}:(?!\w)"
    r"|[\u2600-\u27bf\U0001f300-\U0001faff\ufe0f]"
    r"|\A_[^\n]{1,120}_[ \t\r]*\n(?=\s*\S)",  # the banner that a review bot puts above each comment
)
_LABEL = re.compile(
    r"\W*(nit(?:pick)?|minor|praise|question|thought|note|suggestion|issue|todo|blocker|blocking)"
    r"(?: ?\(([\w, -]+)\))?(?:\W*:|\])\W*? ",
    re.IGNORECASE,
)
_SEVERITY = {
    **dict.fromkeys(("nit", "nitpick", "minor", "non-blocking"), "low"),
    **dict.fromkeys(("question", "thought", "note"), "info"),
    **dict.fromkeys(("blocker", "blocking"), "high"),
}
_SLUG = re.compile(r"\[([a-z0-9]+(?:-[a-z0-9]+)+)\] *")
_HEADLINE = re.compile(r"\*\*(.{12,200}?)\*\*")
_POLITE = re.compile(r"(?:please|(?:can|could|would) (?:you|we)(?: please)?|(?:i think )?we should|let's) ", re.I)
_QUESTION = re.compile(r"(?:why|what|how|where|who|when)\b(?! not| about| if| don)[^.!]*\?$", re.IGNORECASE)
_PRAISE = re.compile(
    r"(?:very |really )?(?:nice|great|good (?:catch|call|idea|job)|thanks|thank you|lgtm|love)\b", re.I
)
_RESERVATION = re.compile(r"\?|\b(?:but|though|however|should|please|needs?|missing|instead)\b", re.IGNORECASE)
_CHATTER = terms(
    "lgtm nice great good thanks thank done fixed ok okay cool love looks catch work "
    "same ditto here again above below see likewise too comment"
)


@dataclass(frozen=True)
class Remark:
    text: str
    severity: str
    category: str  # where the comment names one


def telling_words(text: str) -> frozenset[str]:
    return terms(text) - _CHATTER


def read_remark(body: str) -> Remark | None:
    """None for praise, and for a comment that says nothing by itself."""
    blocks = read_blocks(_FOLDED.sub(" ", plain_newlines(redact(body, TEXT_LIMIT))).lstrip())
    prose = "\n".join(block.text for block in blocks if block.kind != "code" and not block.is_quoted)
    text, labels = one_line(_DECORATION.sub(" ", prose)), []
    if labelled := _LABEL.match(text):
        text, labels = text[labelled.end() :], re.findall(r"[\w-]+", f"{labelled[2]} {labelled[1]}".lower())
    if named := _SLUG.match(text):
        text = text[named.end() :]
    if headline := _HEADLINE.match(text):
        text = headline[1]
    is_praise = "praise" in labels or (_PRAISE.match(text) and not _RESERVATION.search(text))
    if polite := _POLITE.match(text):
        text = text[polite.end() :].removesuffix("?")
    if is_praise or not any(map(str.isalpha, "".join(telling_words(text)))):
        return None
    unlabelled = "info" if _QUESTION.match(text) else "medium"
    severity = next((_SEVERITY[label] for label in labels if label in _SEVERITY), unlabelled)
    return Remark(text, severity, named[1][:80] if named else "")
