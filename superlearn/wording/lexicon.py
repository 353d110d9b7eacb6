"""English words by the part that they play in a rule."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


CHOOSING = word_set("use uses using used prefer prefers preferred choose pick want like favor favour")
PLACING = word_set("put place store keep live lives goes belong belongs located is are stored kept")
RUNNING = word_set("run runs running execute invoke")
WRITING = word_set("write writing add adding include")
LIGHT_VERBS = CHOOSING | PLACING | RUNNING | WRITING | word_set("do set")
VERBS = LIGHT_VERBS | word_set("""
    ask build bump call check commit create delete deploy document edit fix follow format give hardcode import indent
    install leave lint log make merge mock modify name open pass pin print push read rebase regenerate remove reply
    restart return review send sign sort squash start stage tag test touch update validate verify wait wrap
""")
NEGATORS = word_set("never not no avoid skip without forbidden")
CONDITIONS = word_set("when whenever if while unless until except")
DIRECTIONS = word_set("before after to into onto from than")
PREPOSITIONS = CONDITIONS | DIRECTIONS | word_set("for in inside within on at under during as")
PRONOUNS = word_set("it them this those these")
_GRAMMAR = LIGHT_VERBS | PRONOUNS | NEGATORS | PREPOSITIONS - word_set("before after unless until except")
FILLER = _GRAMMAR | word_set("""
    a an the that and or nor but also then so of with via by through always only just ever please pls remember should
    must shall need needs have has be been being was were will would can could i i'd i'm we we're we'll you you're your
    our my me us its it's their here there now again instead actually really directly manually first all any every each
    some anything everything everywhere anywhere ok okay yes oh hey wait sorry thanks let's lets note important rule
    ensure exclusively strictly anymore versus does o os el la los las le les de da ne der die das den und et e y em en
""")
