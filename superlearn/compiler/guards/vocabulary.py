"""What tells a command from prose when a person writes it without backticks."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


PACKAGE_MANAGERS = (
    _words("npm pnpm yarn bun"),
    _words("pip pip3 uv poetry pipenv conda mamba pdm pipx"),
    _words("apt apt-get brew nix dnf yum"),
)
# Programs of one family do the same job, so to ask for one right after another is to turn that other down.
FAMILIES = (
    *PACKAGE_MANAGERS,
    *map(_words, ("npx pnpx bunx", "jest vitest mocha", "black ruff autopep8 yapf", "flake8 pylint isort ruff")),
    *map(_words, ("prettier biome dprint oxfmt", "eslint biome oxlint", "mypy pyright ty", "docker podman nerdctl")),
    *map(_words, ("grep rg", "find fd", "make just", "curl wget", "terraform tofu", "python python3", "rm trash")),
    *map(_words, ("mvn mvnw", "gradle gradlew", "ts-node tsx", "gofmt gofumpt", "tox nox")),
)
PROGRAMS = frozenset().union(*FAMILIES) | _words(
    "git gh glab cargo rustc go node deno tsc pytest sudo docker-compose kubectl helm aws gcloud az psql mysql sqlite3 "
    "sed awk cat chmod chown kill killall pkill ssh scp rsync dotnet bundle rake rails rspec composer cmake bazel mix "
    "swift xcodebuild flutter dart prisma alembic turbo nx vercel wrangler pulumi ansible-playbook sleep cd ls uvx "
    "virtualenv pre-commit golangci-lint playwright systemctl"
)
# These are everyday words or the names of languages too, so they need more than their name to count.
AMBIGUOUS = _words(
    "make just find go black trash cat kill sleep bundle mix swift node python python3 rails flutter dart aws mysql "
    "prisma playwright vercel dotnet ty tsx pre-commit"
)
SUBCOMMANDS = _words(
    "install i ci add remove uninstall update upgrade run exec build test start dev lint format fmt check publish "
    "deploy apply destroy delete commit push pull fetch merge rebase reset checkout switch restore stash clean revert "
    "cherry-pick tag branch amend pr issue release create compose up down prune system volume migrate db drop get sync "
    "audit fix link pip venv freeze nextest pop clear config origin generate dlx view list"
)
TOOLS = ("WebFetch", "WebSearch", "NotebookEdit", "MultiEdit")
BRANCHES = _words("main master develop trunk production staging")
FOLDERS = _words("src lib dist vendor node_modules")
EXTENSIONS = _words(
    "py pyi js jsx mjs cjs ts tsx json jsonc yaml yml toml lock md mdx txt rs go sum mod rb java kt c h cc cpp cs php "
    "swift sql sh css scss html xml ini cfg conf env pem key snap proto csv tf tfstate tfvars gradle vue svelte ipynb"
)
BARE_FILES = _words("Makefile Dockerfile Gemfile LICENSE CHANGELOG CODEOWNERS Jenkinsfile")
LOCK_FILES = ["*.lock", "package-lock.json", "pnpm-lock.yaml", "bun.lockb", "go.sum"]


def are_rivals(one: str, other: str) -> bool:
    return one != other and any(one in family and other in family for family in FAMILIES)
