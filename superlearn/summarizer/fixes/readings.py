"""The ways in which a retry can differ from the command that failed."""

from superlearn.summarizer.fixes import (
    arguments,
    folders,
    git,
    launching,
    missing,
    options,
    preparing,
    quoting,
    surroundings,
    syntax,
    usage,
    verbs,
    windows,
)

# The first reading that fits wins, so those with the surer signs come first.
READINGS = (
    *(quoting.quoted_pattern, quoting.quoted_mark, syntax.special_variable, syntax.unsplit_variable),
    *(windows.cmd_syntax, windows.windows_path, windows.doubled_slash, quoting.single_quotes, syntax.shell_syntax),
    *(git.ignored_path, git.main_branch, git.protected_branch, git.branch_in_another_worktree),
    *(git.commit_convention, missing.aliased_program, surroundings.removed_variable, surroundings.as_a_module),
    *(missing.missing_program, arguments.refused_option, usage.other_dialect, usage.fewer_arguments),
    *(folders.other_folder, verbs.other_verb, launching.other_launch, launching.other_start),
    *(surroundings.added_variable, preparing.setup_step, usage.other_order),
    *(options.changed_value, options.dropped_option, options.added_option, options.added_operand),
    *(missing.missing_library, usage.other_program, usage.other_form),
)
