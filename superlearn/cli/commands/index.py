import click

from superlearn.cli.options import current_project, json_option
from superlearn.cli.output import counted, say, say_json, warn
from superlearn.compiler.index import is_standing
from superlearn.upkeep.reindex import OTHER_SIDE, reindex


@click.command("index")
@json_option
def command(as_json: bool) -> None:
    """Rebuild the index and the hooks' cache from the pages, and repair git conflicts in them."""
    project = current_project()
    shelves, repairs = result = reindex(project)
    pages = list(shelves.values())
    indexed, broken = sum(map(is_standing, pages)), list(shelves.broken.values())
    for flaw in shelves.flaws():
        warn(f"A check is left out: {flaw}")
    if as_json:
        repaired = [repair._asdict() for repair in repairs]
        say_json({"pages": len(pages), "indexed": indexed, "repaired": repaired, "broken": broken})
        return
    for path, to_choose in repairs:
        say(f"Merged both sides of {project.store.relative(str(path))}; `git add` it.")
        if to_choose:
            say(f'  Choose its {" and ".join(to_choose)} first: yours was kept, and theirs is under "{OTHER_SIDE}".')
        if "action" in to_choose:
            say("  Then delete that section and the `status` line. Until then this copy is not used.")
    for path in result.undecided:
        say(f'{project.store.relative(str(path))} still has "{OTHER_SIDE}": choose one, and delete that section.')
    say(f"Read {counted(len(pages), 'page')}; {indexed:,} in the index.")
    for problem in broken:
        warn(f"Left out: {problem}")
