import shlex
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from superlearn.live.base.globs import matches
from superlearn.live.shell.lines import commands

PIECES = [*"'\"\\`$(){}<>|&;#\n =", "$(", "<<", "E", "a", "cd", "case", "in", "esac", "eval", "bash -c", "[[", "find"]
# Each runs the line that it is given, or only mentions it.
FORMS = [
    lambda line: f"true && {line}",
    lambda line: f"( {line}\n)",
    lambda line: f"{{ {line}\n}} | cat",
    lambda line: f'x="$( {line}\n)"',
    lambda line: f"if true; then {line}\nfi",
    lambda line: f"for i in 1; do {line}\ndone",
    lambda line: f"case a in a) {line}\n;; esac",
    lambda line: f"A=1 env bash -c {shlex.quote(line)}",
    lambda line: f"eval {shlex.quote(line)}",
    lambda line: f"echo {shlex.quote(line)}",
    lambda line: f"cat <<'E{len(line)}'\n{line}\nE{len(line)}",
    lambda line: f"true # {shlex.quote(line.splitlines()[0])}",
]


def test_a_command_is_taken_apart():
    _, command, _ = commands("""cd web && CI=1 sudo -u me /bin/npm add "left pad" -D <in 2>&1 >out | tail""")
    assert (command.program, command.arguments) == ("npm", ["add", "left pad", "-D"])
    assert command.quoted == [False, True, False]
    assert (command.assignments, command.wrappers, command.directory) == ({"CI": "1"}, ["sudo"], "web")
    assert (command.reads, command.writes, command.piped) == (["in"], ["out"], True)


def test_a_subshell_keeps_its_directory_to_itself():
    line = "cd a; (cd b; ls); ls; cd ../c; ls; cd /x; ls"
    assert [command.directory for command in commands(line) if command.program == "ls"] == ["a/b", "a", "c", "/x"]


@given(st.lists(st.text(st.characters(exclude_characters="\r")), max_size=6))
def test_quoted_arguments_come_back_as_they_were(arguments):
    assert [command.arguments for command in commands(shlex.join(["tool", *arguments]))] == [arguments]


@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES), max_size=30), st.sampled_from(["", " "]))
def test_any_text_is_read(pieces, between):
    assert all(len(command.quoted) == len(command.arguments) for command in commands(between.join(pieces)))


@given(st.lists(st.sampled_from(FORMS), max_size=4))
def test_it_finds_a_command_exactly_when_bash_runs_it(forms):
    line = "printf %s%s ran it >&2"
    for form in forms:
        line = form(line)
    ran = subprocess.run(["bash", "-c", line], capture_output=True, text=True, stdin=subprocess.DEVNULL).stderr
    assert any(command.program == "printf" for command in commands(line)) == (ran == "ranit")


@pytest.mark.parametrize("piece", ["$(", '"$(', "(", "`", "eval ", "sudo ", "<<E\n$(", "cd a;", "${", "f(){ ", "<("])
def test_deep_nesting_is_cut_off(piece):
    assert commands("ls;" + piece * 1500)[0].program == "ls"


@pytest.mark.parametrize(
    ("pattern", "inside", "outside"),
    [
        ("*.py", "a/b/c.py", "a/c.pyi"),
        ("gen/", "a/gen/b/c", "a/gen"),
        ("gen", "gen/a", "regen/a"),
        ("/gen", "gen/a", "a/gen/b"),
        ("src/*.ts", "src/a.ts", "src/b/a.ts"),
        ("src/**", "src/a/b", "lib/src/a"),
        ("src/**/t?st_*.py", "src/test_a.py", "src/tst_a.py"),
        ("**/*.{ts,{m,c}js}", "a/b.cjs", "a/b.js"),
        ("app/[id]/page.tsx", "app/[id]/page.tsx", "app/i/page.tsx"),
        ("*a" * 100 + "b", "a" * 200 + "b", "a" * 200),
        ("**/a/" * 50 + "b", "a/" * 100 + "b", "a/" * 100),
        ("{a,b}" * 40, "a" * 40, "c"),
    ],
)
def test_globs(pattern, inside, outside):
    assert matches(pattern, inside)
    assert not matches(pattern, outside)
