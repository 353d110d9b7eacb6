"""English words by the part that they play in a rule."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


CHOOSING = word_set("use uses using prefer")
VERBS = CHOOSING | word_set("""
    access activate add amend answer ask assume avoid branch build bump bypass call catch change check close commit
    create delegate delete deploy disable do document edit ensure export
    fix follow force force-push format give guess handle hardcode
    import include indent install keep leave lint log make mention merge mock modify name open pass pin print push put
    read rebase regenerate release remove rename reply respond restart review rewrite run send set sign skip sort
    squash stage start stash store tag tell test touch try update validate verify wait wrap write
""")
EXCEPTIONS = word_set("unless until except")
CONDITIONS = EXCEPTIONS | word_set("when whenever if while before after")
LIMITS = CONDITIONS | word_set(
    "without once where outside for in inside within on at under during as to into from against"
)
PRONOUNS = word_set("it them this those these")
NEGATORS = word_set("never not no don't dont avoid nor mustn't shouldn't")
_TELLING_LIMITS = EXCEPTIONS | word_set("before after without outside")
# These say nothing of a rule's subject.
FILLER = (CHOOSING | PRONOUNS | NEGATORS | LIMITS - _TELLING_LIMITS) | word_set("""
    a an the that and or but also then so of with via by through always only just ever please pls remember should must
    need needs have has do does be been being is are was were will would can could i i'd i'm we we're you you're your
    our my me us its it's their here there now again instead rather than actually really directly manually all every
    each some anything everything ok okay yes note important ensure
""")
