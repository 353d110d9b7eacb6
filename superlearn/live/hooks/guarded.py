"""Which of some past commands a page now forbids."""

from __future__ import annotations

from superlearn.live.base.store import Store


def guarded(store: Store, commands: list[str]) -> list[str]:
    if not commands:
        return []
    from superlearn.live.base.cache import Cache
    from superlearn.live.guard.objections import EVERY_CALL, RULES_KEY, filing_words

    cache, found = Cache(store), []
    for command in commands:
        words = {EVERY_CALL, *filing_words(command)}
        words |= {word.rstrip("0123456789") for word in words}
        if rules := [rule for word in sorted(words) for rule in cache.get(RULES_KEY + word, ())]:
            from superlearn.live.base.event import Call
            from superlearn.live.guard.rules import Place, breaches

            if breaches(rules, Call("Bash", "", command=command), Place(store, store.worktree, store.branch())):
                found.append(command)
    return found
