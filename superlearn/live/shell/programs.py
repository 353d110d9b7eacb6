"""The one table of programs. A program that is not here is still read, by the general rules of `invocation`."""

from __future__ import annotations


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


SHELLS = _words("sh bash zsh dash ksh fish")
INTERPRETERS = SHELLS | _words("python py node ruby php tsx ts-node pwsh powershell")
# These only steer the shell or describe the machine.
SCAFFOLDING = _words("""
    cd pushd popd echo printf pwd true false sleep set exit test [ [[ read wait which type whereis where clear : for
    command done fi export unset hash man tldr alias whoami printenv
""")
# These look at files or reshape text.
VIEWERS = _words("""
    ls cat bat head tail less more wc grep egrep fgrep rg ag find fd tree stat file du df sed awk gawk cut sort uniq tr
    jq yq diff od xxd hexdump strings nl tac tee xargs column readlink realpath basename dirname date ps lsof pgrep ss
    netstat base64
""")
FILE_TOOLS = _words("mkdir rm rmdir cp mv touch ln chmod chown tar zip unzip kill pkill killall open curl wget")
IDLE = SCAFFOLDING | VIEWERS | FILE_TOOLS
# These print a file, a log or a page, so their output is somebody's text.
PRINTERS = _words("""
    cat bat tac nl head tail less more sed awk cut sort uniq grep egrep fgrep zgrep zcat rg ag ack jq yq diff strings
    xxd od hexdump base64 find env printenv journalctl dmesg man curl wget type get-content
""")
PRINTING_VERBS = _words("show diff log logs blame grep cat-file view cat api")
LOOKING_VERBS = _words("""
    status log logs diff show blame grep ls list ls-files ps view describe info rev-parse shortlog reflog help version
    tree why outdated search images inspect history whoami output metadata env tasks --version --help
    --list --show-current
""")
# `npm run build` and `pnpm build` name a script; `make lint test` names targets, in any order.
SCRIPT_RUNNERS = _words("npm pnpm yarn bun deno composer turbo nx mise")
TARGET_RUNNERS = _words("make just task mvn gradle rake sbt xcodebuild fastlane tox nox")
PACKAGE_VERBS = _words("""
    add install i ci remove rm uninstall update up upgrade link unlink list ls why info view outdated audit publish pack
    config init create set npm cache store
""")
ONE_DASH_OPTIONS = _words("find go java javac terraform tofu xcodebuild ffmpeg gcc clang")
WITHOUT_VERBS = IDLE.union(INTERPRETERS, _words("""
    perl java pytest jest mocha rspec phpunit mypy pyright tsc eslint prettier black flake8 pylint gofmt gcc g++ clang
    sqlite3 psql mysql shellcheck source . ssh scp rsync
"""))  # fmt: skip
TWO_VERBS = _words("gh glab aws gcloud az")
VERBS_WITH_A_NAME = _words("run run-script compose mod tool pip pub workspace submodule worktree")
VERSION_CONTROL = _words("git gh glab jj")
CONTAINER_TOOLS = _words("docker podman nerdctl kubectl")
SIGNING_IN = _words("mysql mariadb mysqldump mongo mongosh redis-cli sqlcmd sshpass")  # -p or -a gives a password
# The programs, verbs and scripts that do each job.
JOBS = {
    "test": _words("test tests pytest unittest jest vitest mocha rspec phpunit nextest ctest tox"),
    "typecheck": _words("typecheck type types tsc mypy pyright"),
    "lint": _words("lint eslint ruff flake8 pylint clippy rubocop biome"),
    "format": _words("fmt format prettier black gofmt"),
    "install": _words("install add sync ci"),
    "build": _words("build compile"),
}

# Programs that run the rest of the line as it is: their options that take a value, and the operands that come first.
WRAPPERS = {
    "builtin": ("", 0),
    "caffeinate": ("-t -w", 0),
    "command": ("", 0),
    "doas": ("-u -C", 0),
    "env": ("-u -C --unset --chdir", 0),
    "exec": ("-a", 0),
    "flock": ("-w -E --timeout", 1),
    "ionice": ("-c -n", 0),
    "nice": ("-n --adjustment", 0),
    "nohup": ("", 0),
    "setsid": ("", 0),
    "stdbuf": ("-i -o -e", 0),
    "sudo": ("-u -g -h -p -C -D -R -T -U --user --group --chdir", 0),
    "time": ("-f -o --format --output", 0),
    "timeout": ("-s -k --signal --kill-after", 1),
    "watch": ("-n --interval", 0),
    "xargs": ("-a -d -E -I -L -n -P -s --max-args --max-procs --delimiter", 0),
}
# What stands between a launcher and the program that it starts. `@` is one operand, and `--` all up to a `--` or `-c`.
LAUNCHERS = {
    **dict.fromkeys(_words("npx bunx pnpx uvx cross-env corepack xvfb-run xcrun fvm winpty"), ""),
    **dict.fromkeys(_words("poetry pipenv pdm hatch rye pixi conda mamba pipx devbox coverage"), "run"),
    **dict.fromkeys(_words("bundle composer asdf rbenv pyenv fnm"), "exec"),
    **dict.fromkeys(_words("docker podman nerdctl"), "exec @,compose exec @,compose run @"),
    **dict.fromkeys(_words("npm pnpm yarn bun"), "exec,dlx,x,workspace @"),
    "uv": "run,tool run",
    "mise": "exec --,x --",
    "nix": "develop --,shell --",
    "kubectl": "exec --",
    "direnv": "exec @",
    "gtimeout": "@",
    "rtk": "proxy,",
}
LAUNCHING_VERBS = ("run", "exec", "x")  # what a launcher that no table lists is likely to say
# Options of a launcher, or before a verb, that are known to take a value or to take none. Any other may do either.
WITH_VALUE = _words("""
    -C -c -e -F -f -H -n -p -R -u -v -w --config --context --cwd --dir --directory --env --env-file --extra --file
    --filter --from --git-dir --group --loglevel --name --namespace --network --package --prefix --profile --project
    --python --region --registry --repo --user --volume --with --work-tree --workdir --workspace
""")
WITHOUT_VALUE = _words("-d -i -it -m -q -r -t -ti -T -y --frozen --locked --no-sync --quiet --rm --silent --yes")
FOLDER_OPTIONS = {
    "git": "-C",
    "make": "-C",
    "npm": "--prefix",
    "pnpm": "-C --dir",
    "yarn": "--cwd",
    "uv": "--directory",
}

SAME_PROGRAMS = {"gradlew": "gradle", "mvnw": "mvn", "py.test": "pytest", "docker-compose": "docker compose"}
VERSIONED = ("pip", "python")  # as in pip3 and python3.12
SAME_VERBS = {
    "npm": {"i": "install", "add": "install", "t": "test", "rm": "uninstall", "remove": "uninstall"},
    "pnpm": {"i": "install", "t": "test", "rm": "remove"},
    "bun": {"i": "install", "rm": "remove"},
    "cargo": {"b": "build", "t": "test", "r": "run", "c": "check"},
}
SAME_FLAGS = {
    "rm": {"-R": "-r", "--recursive": "-r", "--force": "-f"},
    "make": {"-n": "--dry-run"},
    "rsync": {"-n": "--dry-run"},
    "git add": {"-A": "--all", "-f": "--force", "-n": "--dry-run"},
    "git clean": {"-f": "--force", "-n": "--dry-run"},
    "git commit": {"-n": "--no-verify", "-a": "--all"},
    "git push": {"-f": "--force", "-d": "--delete", "-n": "--dry-run"},
    "git rebase": {"-i": "--interactive"},
    "npm install": {"-g": "--global"},
    "sed": {"--in-place": "-i"},
}
INSTALLERS = (
    *("npm install", "pnpm add", "pnpm install", "yarn add", "bun add", "bun install"),
    *("pip install", "uv add", "uv pip install", "poetry add", "pdm add", "cargo add"),
)

# Programs that do one job, a line each. A project picks one of an exclusive line, and may use several of another.
_EXCLUSIVE = """
    npm pnpm yarn bun
    pip pip3 uv poetry pipenv conda mamba pdm pixi
    jest vitest mocha jasmine
    pytest unittest nose
    playwright cypress selenium puppeteer
    mvn gradle
    docker podman nerdctl
    terraform tofu
"""
_ALTERNATIVE = """
    npx pnpx bunx
    python python3 py uv
    node deno bun tsx ts-node
    black ruff yapf autopep8
    flake8 pylint ruff
    mypy pyright
    eslint biome oxlint
    prettier biome dprint
    webpack vite rollup esbuild parcel
    grep rg ag ggrep findstr
    find fd fdfind
    curl wget
    md5sum md5
    sha256sum shasum
    ss netstat
    make gmake just task
    gradle gradlew
    mvn mvnw
    docker docker-compose
    git jj
    sh bash zsh fish pwsh powershell
    nvm fnm mise asdf volta
    gcc clang cc g++ clang++
"""
_OTHERS = """
    gh glab cargo rustup rustfmt go gofmt golangci-lint dotnet swift swiftlint flutter dart mix rails rspec rubocop gem
    phpunit tsc isort pre-commit shellcheck cmake ninja bazel helm aws gcloud az pulumi ansible-playbook brew apt
    apt-get psql mysql sqlite3 redis-cli mongosh pg_dump prisma alembic protoc ssh scp rsync systemctl tmux perl code
    artisan
"""
TOOLS = _words(_EXCLUSIVE + _ALTERNATIVE + _OTHERS).union(SCRIPT_RUNNERS, TARGET_RUNNERS, LAUNCHERS, ONE_DASH_OPTIONS)
KNOWN = TOOLS.union(IDLE, INTERPRETERS, WRAPPERS)


def relation(one: str, other: str) -> str | None:
    """ "exclusive" or "alternative" for two programs that do one job."""
    for name, jobs in (("exclusive", _EXCLUSIVE), ("alternative", _ALTERNATIVE)):
        if one != other and any({one, other} <= _words(job) for job in jobs.split("\n")):
            return name
    return None


def rivals(program: str) -> frozenset[str]:
    jobs = map(_words, (_EXCLUSIVE + _ALTERNATIVE).split("\n") if program else ())
    return frozenset[str]().union(*(job for job in jobs if program in job)) - {program}
