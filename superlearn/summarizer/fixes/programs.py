"""What is known about common programs."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These only steer the shell or describe the machine, so they are never the work that a line does.
SCAFFOLDING = _words("""
    cd pushd popd echo printf pwd true false sleep set exit test [ [[ read wait which type whereis where clear : for
    command done fi export unset
""")
# These look at files or reshape text. Their failures are mostly wrong guesses.
VIEWERS = _words("""
    ls cat bat head tail less more wc grep egrep rg ag find fd tree stat file du df sed awk cut sort uniq tr jq yq diff
    od xxd hexdump strings nl tac tee xargs column readlink realpath basename dirname date ps lsof pgrep ss netstat
    base64
""")
FILE_TOOLS = _words("mkdir rm rmdir cp mv touch ln chmod chown tar zip unzip kill pkill open curl wget")
CHANGING_NOTHING = SCAFFOLDING | VIEWERS
IDLE = CHANGING_NOTHING | FILE_TOOLS
WITHOUT_VERBS = IDLE | _words("""
    python python3 py node ruby perl php java bash sh zsh pytest jest mocha rspec phpunit mypy pyright tsc tsx eslint
    prettier black flake8 pylint gofmt gcc g++ clang sqlite3 psql mysql shellcheck source . ssh scp rsync
""")  # fmt: skip
REPORTING_VERBS = _words("status log diff show remote branch rev-parse ls ls-files list view ps info tasks metadata")
SIGNING_IN = _words("mysql mariadb mysqldump mongo mongosh redis-cli sqlcmd sshpass")
TWO_VERBS = _words("gh glab aws gcloud az")
VERBS_WITH_A_NAME = _words("run run-script compose mod tool pip pub workspace submodule worktree")
OPTIONS_BEFORE_A_VERB = _words("-C -c -f -F -w -n --filter --prefix --cwd --dir --workspace --project --directory")

# Programs that do one job, so that one can stand in for another.
FAMILIES = tuple(map(_words, (
    "python python3 py uv", "pip pip3 uv pipx poetry conda", "npm pnpm yarn bun", "npx pnpx bunx pnpm yarn",
    "node tsx ts-node bun deno", "docker podman docker-compose", "gradle gradlew", "mvn mvnw", "make gmake just task",
    "grep rg ag ggrep findstr", "find fd fdfind tree ls dir", "cat bat od xxd hexdump", "curl wget",
    "sh bash zsh pwsh powershell",
    "sed gsed perl awk", "jest vitest mocha", "terraform tofu", "md5sum md5", "sha256sum shasum", "ss netstat lsof",
    "jq python3 python node", "gcc clang cc g++ clang++", "open xdg-open start", "tac tail",
    "bc awk python3", "yq python3", "del rm", "copy cp", "netstat lsof fuser",
)))  # fmt: skip

# What can stand in front of a command and then run it.
RUNNER = re.compile(
    r"(?:(?:uv|poetry|pipenv|pdm|hatch|rye|pixi|conda|pipx|devbox) run(?: (?:--(?:with|extra|group|python)|-n) \S+"
    r"| --\S+)*|(?:bundle|pnpm|npm|yarn|composer|asdf|rbenv|pyenv"
    r"|fnm) (?:exec|dlx)(?: --)?|mise (?:exec|x)(?: \S+)*? --"
    r"|(?:npx|bunx|pnpx|uvx)(?: -y| --yes)?|(?:\S*/)?(?:python[\d.]*|py) -m"
    r"|nix (?:develop|shell)(?: \S+)*? (?:-c|--command)"
    r"|direnv exec \S+|docker[ -]compose (?:exec|run)(?: -\S+)* \S+|dotenvx?(?: run)?(?: -e \S+)? --|xvfb-run(?: -a)?"
    r"|gtimeout \d\S*|rtk(?: proxy)?|corepack|xcrun|fvm|winpty|php(?= artisan)) (?=[^-])"
)

# A step that prepares for other commands and changes no source.
SETUP = re.compile(
    r"(?:source|\.) \S+|(?:nvm|fnm|rbenv|pyenv|sdk|rustup|conda|mise|asdf|direnv|corepack) "
    r"(?:use|install|activate|local|shell|trust|allow|enable|(?:target|component) add)\b"
    r"|(?:npm|pnpm|yarn|bun) (?:i|ci|rebuild|approve-builds)\b|yarn$|bundle$|uv (?:sync|venv)|venv |chmod [ugoa]*\+x"
    r"|go mod (?:download|tidy|vendor)|git submodule (?:update|init)"
    r"|git lfs pull|(?:docker[ -]compose|supabase|colima) "
    r"(?:-f \S+ )?(?:up|start)|docker start|brew services start"
    r"|cp \S*\.(?:example|sample|template) |cmake (?:-[SB]|\.\.)"
    r"|(?!(?:git|gh|rm|mkdir|cp|mv|touch|curl|wget) )\S+(?: \S+){0,3}? (?:\S+:)?"
    r"(?:install|restore|bootstrap|setup|generate|codegen|migrate|prepare|deps\.get|pub get|build|init)(?::\S+)?(?: |$)"
)

CHANGES_FILES = re.compile(
    r"(?:sed|perl) (?:-\S+ )*-\w*i|git (?:checkout|stash|restore|reset|pull|merge|rebase|apply|switch)"
    r"|(?:rm|mv|patch|tee) |(?:python3?|node|ruby|perl)(?: -)?$|.* --(?:fix|write)\b"
    r"|(?:\S+ ){0,3}(?:\w*fmt|format|black|\w+:fix)(?: |$)"
)
PRIVATE_NAME = re.compile(r"key|token|secret|passw|_pass|url|dsn|auth|credential|proxy|preload|otp", re.IGNORECASE)

# Getting past a safeguard is never taught as a fix.
BYPASS = re.compile(
    r"(?:^| )(?:sudo|--no-verify|--force\S*|--admin|--insecure|--no-gpg-sign|--break-system-packages|--no-sandbox"
    r"|--no-check-certificate|--allow-\S+|--dangerous\S*|--ignore\S*|--skip\S*|--?(?:lock|validate|verify|check)=false|--disable-sandbox|--passWithNoTests|--deselect|--exit-zero"
    r"|-DskipTests\S*|commit\.gpgsign=false|\S*sslVerify=false"
    r"|(?:HUSKY|LEFTHOOK|\w*SKIP\w*|\w*NO_VERIFY|\w*TLS_\w+)=\S*)(?= |$)"
)

_PURPOSES = {
    "test": r"\w*[tT]ests?|pytest|unittest|jest|vitest|mocha|rspec|phpunit|nextest|ctest|tox",
    "typecheck": r"type-?check|check-types|tsc|mypy|pyright",
    "lint": r"lint|eslint|ruff|flake8|pylint|clippy|rubocop|biome",
    "format": r"fmt|format|prettier|black|gofmt",
    "install": r"install|add|sync|ci",
    "build": r"build|compile",
}
PURPOSES = {purpose: re.compile(rf"\b(?:{names})\b") for purpose, names in _PURPOSES.items()}

# These choose what runs or how much is printed. A run that passes with one of them fixed nothing.
INCIDENTAL_OPTION = re.compile(
    r"-(?:v+|r[aA]|q|s|x|k|t|u|m|h|run|count|short)"
    r"|--(?:verbose|quiet|silent|debug|tb|reporter|filter|grep|nocapture|lf|fix"
    r"|write|update\w*|test(?:Name|Path)\S*|limit|last-failed|retries|retry|headed|exact|no-header|color"
    r"|no-color|bail|maxfail|exclude|only|timeout|lib|bin|test|doc)"
)
# These change how the same tests run, so they count even when the error is a failing test.
ENABLING_OPTION = re.compile(
    r"-(?:tags|p|parallel|mod|i|j\d*|n\d*)"
    r"|--(?:(?:all-)?features|test-threads|runInBand|no-file-parallelism|pool|config"
    r"|maxWorkers|workers|import-mode|env\w*|project|settings|experimental-\S+|no-daemon|platform|target|extra|group)"
)
# Dropping one of these only makes a check ask less.
STRICT_OPTION = re.compile(r"--?(?:D|W|check|strict|deny|race|cov|fail|max-warnings|error|frozen|locked|diff|all)\S*")
# These fail over the thing that they name, which says nothing about the option.
NAMING_OPTION = re.compile(r"--(?:(?:add-)?(?:label|assignee|reviewer)|milestone|base|head|branch|name|title)")
# These name a part of the project or of its set-up, which stays the same from task to task.
PART_OPTION = re.compile(r"-(?:p|pl|U|F|scheme|destination)|--(?:package|filter|workspace|bin|user(?:name)?|profile)")
