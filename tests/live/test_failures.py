import pytest

from superlearn.live.base.event import Call
from superlearn.live.capture.failures import EXCERPT_LIMIT, error_excerpt

LOG = "salary = 90000\nerror: no such file or directory\nbash: rake: command not found\nunknown flag: --fast"


def excerpt(command, output, failed=False):
    call = Call("run", "Bash", "id", command=command)
    call.output, call.failed = output, failed
    return error_excerpt(call)


def test_the_cause_is_picked_out_of_a_long_output():
    noise = "".join(f"compiling unit {number}\n" for number in range(100))
    found = excerpt("make", f"{noise}\x1b[31mfatal: no linker\x1b[0m\n{noise.upper()}", failed=True)
    assert "fatal: no linker" in found.split("\n") and len(found) <= EXCERPT_LIMIT


@pytest.mark.parametrize("command", ["rake | tail", "rake; echo done", "rake || true", "cat a.txt | rake"])
def test_a_hidden_failure_is_seen(command):
    assert excerpt(command, "bash: rake: command not found") == "bash: rake: command not found"


@pytest.mark.parametrize(
    ("command", "output"),
    [("make && make test", LOG), ("npm test | tail", "✓ reports error: not found\n12 passed, 0 failed")],
)
def test_a_call_that_worked_has_no_excerpt(command, output):
    assert excerpt(command, output) == ""


@pytest.mark.parametrize("failed", [True, False])
@pytest.mark.parametrize(
    "command",
    [
        "cat app.log | head",
        "cd logs; sudo tail app.log",
        "git show HEAD:app.log | head",
        "ls | xargs grep -h e",
        "cat < app.log; false",
        "docker compose exec -T web tail app.log; false",
        "ssh ci cat app.log | head",
        "kubectl -n test logs web | head",
        'echo "$(cat app.log)"; false',
        "bash -c 'sed -n 1,9p app.log' | head",
    ],
)
def test_a_printed_file_never_is_an_excerpt(command, failed):
    assert excerpt(command, LOG, failed) == ""


def test_a_printers_own_complaint_is_kept():
    assert excerpt("grep -P a b | head", "grep: invalid option -- P\nusage: grep") == "grep: invalid option -- P"


def test_a_short_complaint_about_a_given_option_gives_a_failure_away():
    complaint = "`--apply` is not expected in this context"
    assert excerpt("biome check --apply | tail", complaint) == complaint
    assert excerpt("biome check | tail", complaint) == ""


def test_beside_a_printed_file_only_an_error_that_quotes_another_step_is_kept():
    complaint = 'npm error Missing script: "types"'
    assert excerpt("cat app.log && npm run types", f"{LOG}\n{complaint}", failed=True) == complaint


@pytest.mark.parametrize("command", ["cd api && pytest", "uv run pytest api", "pnpm --filter api test", "go test api"])
def test_a_folder_named_like_a_printing_verb_hides_nothing(command):
    assert excerpt(command, "No module named 'shop'", failed=True) == "No module named 'shop'"
