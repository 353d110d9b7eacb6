"""Records the words that the user typed when refusing a call."""

from superlearn.live.capture.observe import call_ref
from superlearn.live.hooks.hook import Hook


def handle(hook: Hook) -> None:
    event = hook.event
    for call in (call for call in event.calls if call.schedules):  # an older install hears of these only here
        from superlearn.live.capture.speech import note_scheduled

        note_scheduled(hook.store, call.schedules)
    if refused := [call for call in event.calls if call.typed and call.id]:
        from superlearn.live.guard.done import Done

        # A tool's output can imitate a refusal, but then the tool ran.
        done = Done(hook.store, event.session)
        event.calls = [call for call in refused if not done.has_result(call_ref(event, call))]
        hook.observe()
