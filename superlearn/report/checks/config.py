"""Whether both `config.toml` files can be read, and do what they say."""

from collections.abc import Iterator

from superlearn.live.base.settings import outlived_choices
from superlearn.pages import config_file
from superlearn.pages.config import load_config, read_config
from superlearn.pages.errors import SuperlearnError
from superlearn.pages.faults import Fault, broken, warning
from superlearn.pages.project import Project


def check(project: Project) -> Iterator[Fault]:
    user_file, project_file = project.home / config_file.FILE, project.folder / config_file.FILE
    readable = True
    for path, flag in ((user_file, " --user"), (project_file, "")):
        try:
            mode = read_config(path).mode
        except SuperlearnError as error:
            readable = False
            yield broken(str(error), "correct or delete that line")
            continue
        for name in config_file.written_keys(path):
            if config_file.plain_key(name) not in config_file.KEYS:
                yield warning(f"{path}: {config_file.no_such_key(name)}", "rename or delete it; it has no effect")
        if mode != "on":
            yield warning(f"{path}: mode is {mode}, so nothing is learned", f"run `superlearn config unset{flag} mode`")
    if not readable:
        return
    load_config(user_file, project.store)  # SUPERLEARN_EXTRACTOR can be wrong too
    if kept := outlived_choices(project.store).get("mode"):
        problem = f"mode is still {kept}, as an earlier {project_file} said, so nothing is learned"
        yield warning(problem, "run `superlearn config unset mode`")
    for key in config_file.ignored_project_keys(user_file, project_file):
        fix = f"run `superlearn config unset {key}`, and set it with --user if you want it"
        yield warning(f"{project_file}: a project can't set {key} to that, so it is ignored", fix)
