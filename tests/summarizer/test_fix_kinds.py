"""Each row is a failing command, its output, the commands that followed, and the Action (or None)."""

# ruff: noqa: E501

import pytest
from support.shell_history import EDIT, history

from superlearn.summarizer.fixes import find_fixes

NOT_ON_PATH = "Use `{}`, not `{}`, which is not on the PATH here."
MISSING = "Run `{}` first when `{}` fails for a missing tool, package or file."

# fmt: off
LESSONS = [
    ("python app.py", "bash: line 1: python: command not found", ["python3 app.py"], NOT_ON_PATH.format("python3", "python")),
    ("python -m pytest -q", "zsh: command not found: python", ["python3 -m pytest -q"], NOT_ON_PATH.format("python3", "python")),
    ("python -m pytest", "zsh: command not found: python", ["uv run pytest"], NOT_ON_PATH.format("uv run", "python")),
    ("python -c 'print(1)'", "sh: 1: python: not found", ["python3 -c 'print(2)'"], NOT_ON_PATH.format("python3", "python")),
    ("pytest tests/a.py", "bash: pytest: command not found", ["which pytest", "/home/kim/app/.venv/bin/pytest tests/a.py"], NOT_ON_PATH.format(".venv/bin/pytest", "pytest")),
    ("ruff check . | tail", "bash: ruff: command not found", ["uvx ruff check . | tail"], NOT_ON_PATH.format("uvx ruff", "ruff")),
    ("pip install httpx", "zsh: command not found: pip", ["uv pip install httpx"], NOT_ON_PATH.format("uv pip", "pip")),
    ("docker-compose up -d", "docker-compose: command not found", ["docker compose up -d"], NOT_ON_PATH.format("docker compose", "docker-compose")),
    ("gradle test", "bash: gradle: command not found", ["./gradlew test"], NOT_ON_PATH.format("./gradlew", "gradle")),
    ("tsc --noEmit", "(eval):1: command not found: tsc", ["pnpm typecheck"], NOT_ON_PATH.format("pnpm typecheck", "tsc")),
    ("rg TODO lib", "bash: rg: command not found", ["grep -rn TODO lib"], NOT_ON_PATH.format("grep", "rg")),
    ("Get-ChildItem src", "/usr/bin/bash: line 1: Get-ChildItem: command not found", ["ls src"], NOT_ON_PATH.format("ls", "Get-ChildItem")),
    ("timeout 60 mix test", "zsh: command not found: timeout", ["gtimeout 60 mix test"], "`timeout` is not installed here; use `gtimeout`."),
    ("cargo check", "bash: cargo: command not found", ["source ~/.cargo/env && cargo check"], "Run `source ~/.cargo/env` before `cargo check`, in the same command."),
    ("go vet ./...", "bash: go: command not found", ["export PATH=$PATH:/usr/local/go/bin && go vet ./..."], "Run `go vet` with `PATH` (to include `go/bin`) set."),
    ("pytest", "E   ModuleNotFoundError: No module named 'fastapi'", ["poetry run pytest"], "Use `poetry run pytest`, not `pytest`."),
    ("python3 tools/seed.py", "ModuleNotFoundError: No module named 'yaml'", ["uv run python tools/seed.py"], "Use `uv run python`, not `python3`."),
    ("python3 tools/seed.py", "ModuleNotFoundError: No module named 'yaml'", ["uv run tools/seed.py"], "Use `uv run`, not `python3`."),
    ("pytest -q", "ModuleNotFoundError: No module named 'shop'", ["PYTHONPATH=src pytest -q"], "Run `pytest` with `PYTHONPATH=src` set."),
    ("pytest -q", "ModuleNotFoundError: No module named 'shop'", ["source .venv/bin/activate && pytest -q"], "Run `source .venv/bin/activate` before `pytest`, in the same command."),
    ("uv run pytest", "error: Failed to spawn: `pytest`", ["uv run --extra dev pytest"], "Use `uv run --extra dev pytest`, not `uv run pytest`."),
    ("uv run pytest", "error: Failed to spawn: `pytest`", ["uv sync --all-extras", "uv run pytest"], MISSING.format("uv sync --all-extras", "uv run pytest")),
    ("pip install rich", "error: externally-managed-environment", ["uv add rich"], "Use `uv add`, not `pip install`."),
    ("rspec spec/a_spec.rb", "You have already activated rake 13", ["bundle exec rspec spec/a_spec.rb"], "Use `bundle exec rspec`, not `rspec`."),
    ("npm install", "npm error code EUNSUPPORTEDPROTOCOL", ["pnpm install"], "Use `pnpm`, not `npm`."),
    ("bun test", "3 fail\n1 error", ["bun run test"], "Use `bun run test`, not `bun test`."),
    ("npx jest a.test.ts", "SyntaxError: Cannot use import statement outside a module", ["npx vitest run a.test.ts"], "Use `npx vitest run`, not `npx jest`."),
    ("node tools/a.ts", "TypeError [ERR_UNKNOWN_FILE_EXTENSION]", ["npx tsx tools/a.ts"], "Use `npx tsx`, not `node`."),
    ("./ci/check.sh", "bash: ./ci/check.sh: Permission denied", ["bash ci/check.sh"], "Use `bash ci/check.sh`, not `./ci/check.sh`."),
    ("./gradlew build", "bash: ./gradlew: Permission denied", ["chmod +x gradlew && ./gradlew build"], "Run `chmod +x gradlew` first when `./gradlew build` may not be run."),
    ("./mvnw verify", "bash: ./mvnw: No such file or directory", ["mvn verify"], "Use `mvn`, not `./mvnw`."),
    ("npm test", 'npm error Missing script: "test"', ["cat package.json", "npm run test:unit"], "Use `npm run test:unit`; there is no `npm test` here."),
    ("pnpm typecheck", 'ERR_PNPM_RECURSIVE_EXEC_FIRST_FAIL Command "typecheck" not found', ["pnpm exec tsc --noEmit"], "Use `pnpm exec tsc`; there is no `pnpm typecheck` here."),
    ("make lint", "make: *** No rule to make target 'lint'.  Stop.", ["make check"], "Use `make check`; there is no `make lint` here."),
    ("just fmt", "error: Justfile does not contain recipe `fmt`.", ["just format"], "Use `just format`; there is no `just fmt` here."),
    ("cargo nextest run", "error: no such command: `nextest`", ["cargo test"], "Use `cargo test`; there is no `cargo nextest` here."),
    ("./gradlew test", "Task 'test' not found in root project 'a'.", ["./gradlew jvmTest"], "Use `./gradlew jvmTest`; there is no `./gradlew test` here."),
    ("pytest --timeout=30 t", "pytest: error: unrecognized arguments: --timeout=30", ["pytest t"], "`pytest` does not take `--timeout` here; leave it out."),
    ("npx vitest run --runInBand", "CACError: Unknown option `--runInBand`", ["npx vitest run --no-file-parallelism"], "`vitest run` does not take `--runInBand` here; use `--no-file-parallelism`."),
    ("npm test -- --testPathPattern=a", 'Option "testPathPattern" was replaced by "--testPathPatterns".', ["npm test -- --testPathPatterns=a"], "`npm test` does not take `--testPathPattern` here; use `--testPathPatterns`."),
    ("cargo test --nocapture", "error: unexpected argument '--nocapture' found", ["cargo test -- --nocapture"], "Give `cargo test` options such as `--nocapture` after `--`."),
    ("date -d yesterday", "date: illegal option -- d", ["date -v-1d"], "`date` does not take `-d` here; use `-v`."),
    ("find . -printf '%p'", "find: -printf: unknown primary or operator", ["find . -print"], "`find` does not take `-printf` here; use `-print`."),
    ("head -n -1 a.txt", "head: illegal line count -- -1", ["sed '$d' a.txt"], "`head` does not take `-1` here; use `sed`."),
    ("git log --oneline --no-pager", "fatal: unrecognized argument: --no-pager", ["git --no-pager log --oneline"], "Give `git` the option `--no-pager` before `log`."),
    ("gh issue view 4 --json title,votes", 'Unknown JSON field: "votes"', ["gh issue view 4 --json title"], "Do not ask `gh issue view --json` for `votes`; it has no such field."),
    ("gh issue view 4", "GraphQL: Projects (classic) is being deprecated", ["gh issue view 4 --json title,body"], "Run `gh issue view` with `--json`."),
    ("sed -i 's/a/b/' x.c", 'sed: 1: "x.c": extra characters at the end of x command', ["sed -i '' 's/a/b/' x.c"], "Use `sed -i ''`, not `sed -i`."),
    ("npm ci", "npm error code ERESOLVE", ["npm ci --legacy-peer-deps"], "Run `npm ci` with `--legacy-peer-deps` when it fails with `ERESOLVE`."),
    ("cargo test", "error: target `e2e` requires the features: `db`", ["cargo test --features db"], "Run `cargo test` with `--features db` when it fails with `requires the features`."),
    ("cargo test", "test result: FAILED. 3 failed", ["cargo test -- --test-threads=1"], "Run `cargo test` with `--test-threads=1`."),
    ("dotnet build", "MSBUILD : error MSB1011: Specify which project or solution file to use", ["dotnet build Shop.sln"], "Give `dotnet build` the file to work on, such as `Shop.sln`."),
    ("docker exec -it db psql", "the input device is not a TTY", ["docker exec -i db psql"], "Run `docker exec` without `-it`; there is no terminal here."),
    ("npm run build", "FATAL ERROR: JavaScript heap out of memory", ["NODE_OPTIONS=--max-old-space-size=8192 npm run build"], "Run `npm run build` with `NODE_OPTIONS=--max-old-space-size=8192` set."),
    ("cargo sqlx prepare", "error: DATABASE_URL must be set", ["DATABASE_URL=postgres://kim:pw@db/x cargo sqlx prepare"], "Run `cargo sqlx` with `DATABASE_URL` set."),
    ("yarn build", 'The engine "node" is incompatible with this module', ["nvm use 20 && yarn build"], "Run `nvm use 20` before `yarn build`, in the same command."),
    ("npm test", "Error: @prisma/client did not initialize yet", ["npx prisma generate", "npm test"], MISSING.format("npx prisma generate", "npm test")),
    ("pnpm test", "Error: Cannot find module '@shop/core/dist/index.js'", ["pnpm --filter @shop/core build", "pnpm test"], MISSING.format("pnpm --filter @shop/core build", "pnpm test")),
    ("mix test", "tcp connect (localhost:5432): connection refused", ["docker compose up -d db", "mix test"], "Run `docker compose up -d db` first when `mix test` cannot connect."),
    ("npm run dev", "npm error enoent Could not read package.json", ["ls", "cd web && npm run dev"], "Run `npm` from `web/`."),
    ("cargo check", "error: could not find `Cargo.toml` in `/a`", ["cd src-tauri", "cargo check"], "Run `cargo` from `src-tauri/`."),
    ("make test", "make: *** No rule to make target 'test'.", ["make -C api test"], "Run `make test` with `-C api`."),
    ("cargo check", "error: could not find `Cargo.toml` in `/a`", ["cargo check --manifest-path rs/Cargo.toml"], "Run `cargo check` with `--manifest-path rs/Cargo.toml`."),
    ("git diff main...HEAD", "fatal: ambiguous argument 'main...HEAD': unknown revision", ["git diff master...HEAD"], "The main branch is `master`, not `main`."),
    ("git add out/app.js a.c", "The following paths are ignored by one of your .gitignore files:\nout", ["git add a.c"], "Leave `out` out of `git add`; git ignores it."),
    ("pip install -e .[dev]", "zsh: no matches found: .[dev]", ["pip install -e '.[dev]'"], "Quote an argument that holds square brackets, or the shell reads it as a file pattern."),
    ("find . -name *.rb", "(eval):1: no matches found: *.rb", ["find . -name '*.rb'"], "Quote the patterns given to `find`, or the shell expands them first."),
    ("git add app/(shop)/page.tsx", "bash: syntax error near unexpected token `('", ["git add 'app/(shop)/page.tsx'"], "Quote a path that holds parentheses."),
    ("status=$(git status -s)", "(eval):1: read-only variable: status", ["state=$(git status -s)"], "Do not name a shell variable `status`; it is read-only in this shell."),
    (r"cd C:\work\shop && dotnet test", "bash: line 1: cd: C:workshop: No such file or directory", ["cd /c/work/shop && dotnet test"], "Quote Windows paths or write them with forward slashes; this shell drops bare backslashes."),
    ("gh pr merge 7 --merge", "GraphQL: Merge commits are not allowed on this repository.", ["gh pr merge 7 --squash"], "`gh pr merge` fails with `--merge` here; use `--squash`."),
    ("gh pr edit 71 --body a", "GraphQL: Projects (classic) is being deprecated", ["gh api repos/a/b/pulls/71 -X PATCH"], "Use `gh api`, not `gh pr edit`, which relies on something deprecated."),
    ("npx vitest run --reporter=basic", "Error: Failed to load custom Reporter from basic", ["npx vitest run"], "`vitest run` fails with `--reporter=basic` here; leave it out."),
    ("rg --type tsx Cart", "rg: unrecognized file type: tsx", ["rg --type ts Cart"], "`rg` fails with `--type tsx` here; leave it out."),
    ("npx wrangler d1 list", "In a non-interactive shell, pass --yes", ["npx wrangler d1 list --yes"], "Run `wrangler d1` with `--yes`."),
    ("pytest api/tests", "ModuleNotFoundError: No module named 'app'", ["cd api && pytest tests"], "Run `pytest` from `api/`."),
    ("git push", "remote: error: GH006: Protected branch update failed", ["git switch -c a && git push -u origin a"], "Push to a new branch and open a pull request; the main branch refuses direct pushes."),
    ("taskkill /F /IM node.exe", "ERROR: Invalid argument/option - 'F:/'.", ["taskkill //F //IM node.exe"], "Double the slash of each switch of `taskkill`, or this shell turns it into a path."),
    ("du -k assets logs | numfmt --to=si", "zsh: command not found: numfmt", ["du -h assets logs"], "`numfmt` is not installed here; do without it."),
    ("node -e 'if (a !== 1) b()'", "if (a \\!== 1) b()\nSyntaxError: Invalid or unexpected token", ["node <<'EOF'\nif (a !== 1) b()\nEOF"], "Keep `!` out of inline scripts and queries, since this shell alters it; write the test another way."),
]
NOISE = [
    ("pytest", "FAILED t/a.py::test_a - assert 1 == 2", [EDIT, "pytest"]),
    ("pytest", "FAILED t/a.py::test_a - assert 1 == 2", [EDIT, "uv run pytest"]),
    ("pytest", "FAILED t/a.py::test_a - assert 1 == 2", ["pytest t/b.py"]),
    ("pytest", "FAILED t/a.py::test_a - assert 1 == 2", ["pytest -k 'not slow'"]),
    ("pytest", "FAILED t/a.py::test_a - assert 1 == 2", ["git stash && python -m pytest"]),
    ("pytest", "FAILED t/a.py::test_a - assert 1 == 2", ["python -m pytest | grep passed"]),
    ("pytest", "ModuleNotFoundError: No module named 'shop.cart'", [EDIT, "pytest"]),
    ("pytest", "ModuleNotFoundError: No module named 'shop.cart'", [EDIT, "pytest --maxfail 2 -ra"]),
    ("npm test", "Cannot find module './cart'", [EDIT, "npm run build && npm test"]),
    ("npm test", "Cannot find module './cart'", [EDIT, "npx vitest run"]),
    ("npm test", "Cannot find module 'zod'", ["npm install zod", "npm test"]),
    ("npm test", "1 snapshot failed", ["npm test -- -u"]),
    ("npm test", "Tests: 2 failed", ["DEBUG=1 npm test"]),
    ("cargo test", "test result: FAILED", ["cargo test -p core"]),
    ("cargo build", "error[E0425]: cannot find value `x`", [EDIT, "cargo build --release"]),
    ("go test ./...", "--- FAIL: TestA\n open testdata/a: no such file or directory", [EDIT, "go build ./... && go test ./..."]),
    ("go test ./...", "--- FAIL: TestA", ["go test ./... -count=1"]),
    ("ruff check .", "Found 2 errors.", ["ruff check . --fix"]),
    ("cat src/config.ts", "cat: src/config.ts: No such file or directory", ["cat src/config.js"]),
    ("cat go.mod", "cat: go.mod: No such file or directory", ["cd api && cat go.mod"]),
    ("python3 tool.py", "can't open file 'tool.py'", ["python3 scripts/tool.py"]),
    ("pytest t/a.py", "ERROR: file or directory not found: t/a.py", ["pytest t/unit/a.py"]),
    ("ls src/*.vue", "zsh: no matches found: src/*.vue", ["ls src"]),
    ("which helm", "helm not found", ["which kubectl"]),
    ("helm version", "bash: helm: command not found", ["git status"]),
    ("gti status", "bash: gti: command not found", ["git status"]),
    ("npm run e2e", 'Missing script: "e2e"', ["npm run build"]),
    ("pnpm install", "ERR_PNPM_META_FETCH_FAIL ETIMEDOUT", ["npm install"]),
    ("curl localhost:3000", "curl: (7) Failed to connect: Connection refused", ["sleep 5; curl localhost:3000"]),
    ("npm start", "Error: listen EADDRINUSE", ["PORT=3001 npm start"]),
    ("git push", "fatal: The current branch a has no upstream branch.", ["git push -u origin a"]),
    ("git commit -m a", "husky - pre-commit script failed", ["git commit --no-verify -m a"]),
    ("git commit -m a", "husky - pre-commit script failed", ["HUSKY=0 git commit -m a"]),
    ("apt install jq", "E: Permission denied", ["sudo apt install jq"]),
    ("pip install rich", "error: externally-managed-environment", ["pip install rich --break-system-packages"]),
    ("./target/debug/shop --lsit", "error: unexpected argument '--lsit' found", ["./target/debug/shop --all"]),
    ("python3 cli.py --all", "cli.py: error: unrecognized arguments: --all", [EDIT, "python3 cli.py"]),
    ("python3 -c 'import yaml'", "ModuleNotFoundError: No module named 'yaml'", ["python3 -c 'import json'"]),
    ("git add .env", "The following paths are ignored by one of your .gitignore files:\n.env", ["git add -f .env"]),
]
# fmt: on


def actions(command, output, later):
    return [fix.action for fix in find_fixes(history((command, output), *later))]


@pytest.mark.parametrize(("command", "output", "later", "action"), LESSONS, ids=[row[0] for row in LESSONS])
def test_a_variation_that_worked_is_a_lesson(command, output, later, action):
    assert actions(command, output, later) == [action]


@pytest.mark.parametrize(("command", "output", "later"), NOISE, ids=[row[0] for row in NOISE])
def test_ordinary_work_teaches_nothing(command, output, later):
    assert actions(command, output, later) == []
