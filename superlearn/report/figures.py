"""An overview as JSON. These keys are public."""

from dataclasses import asdict

from superlearn.report.overview import Overview


def status_json(view: Overview) -> dict[str, object]:
    activity, outcomes, config = view.activity, view.outcomes, view.project.config
    return {
        "project": str(view.project.root),
        "mode": config.mode,
        "hooks": {"wired": view.wired, "last_fired": activity.last_fired},
        "waiting": {"events": activity.events, "prompts": activity.prompts, "unread_by_model": view.unread_by_model},
        "pages": {
            "total": len(view.pages),
            "in_use": len(view.in_use),
            "deprecated": view.deprecated,
            "by_confidence": {f"{level:g}": count for level, count in view.by_confidence.items()},
        },
        "latest": [{"topic": page.topic, "action": page.action, "date": date} for date, page in view.latest],
        "outcomes": {
            **outcomes.total.model_dump(include={"shown", "caught", "overridden"}),
            "corrections": view.corrections,
            "repeats": view.repeats,
            "repeats_after_shown": outcomes.total.corrected_again,
            "sessions": outcomes.sessions,
            "characters_per_session": outcomes.characters_per_session,
        },
        "files": {"following": view.followed, "not_followed": view.unfollowed},
        "spend": view.spend.model_dump(),
        "needs": [
            {"kind": kind, "subject": need.subject, "text": need.text, "commands": need.commands}
            for kind, needs in view.needs.items()
            for need in needs
        ],
        "problems": [{"level": item.level, "problem": item.problem, "fix": item.fix} for item in view.problems],
        "active_projects": list(map(asdict, view.active_projects)),
    }


def report_json(view: Overview) -> dict[str, object]:
    return {**status_json(view), "timeline": asdict(view.timeline), "gate": asdict(view.gate)}
