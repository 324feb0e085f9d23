"""The programs that may write, but edit no source beyond the files that they name.

What the user saves while one of these runs is not the agent's work.
"""

import re

CHECKS = (
    r"pytest|unittest|tox|nox|mypy|pyright|flake8|pylint|jest|vitest|mocha|tsc|eslint|rspec|rubocop|phpunit|pest"
    r"|phpstan|ctest|ruff check|go (?:vet|build)|cargo (?:check|clippy|build|nextest)|coverage (?:report|run -m pytest)"
    r"|\S+(?: run| artisan| manage\.py)?(?: -\S+)* (?:test(?::\S+)?|lint|check|typecheck|verify)"
    r"|(?:black|isort|prettier|ruff format|cargo fmt)(?: \S+)* --check"
)
SERVERS = (
    r"flask(?: -\S+| --app \S+)* run|(?:\S+ )?manage\.py runserver|uvicorn|gunicorn|http\.server|rails s(?:erver)?"
    r"|php artisan serve|(?:next|vite) dev|(?:npm|pnpm|yarn|bun)(?: run)? (?:dev|serve|start)"
)
CHORES = (
    r"mkdir|chmod|tee|touch|set|kill|ps|lsof|curl|(?:source|\.) \S*/activate|\S+ --version"
    r"|(?:pip3?|uv pip|npm) (?:list|ls|show|view|freeze|outdated)|docker(?: compose)? (?:ps|logs|build|images)"
    r"|gh (?:pr|issue|run) (?:view|list|diff|checks|status|watch|create|comment)"
)
# With one of these, a check rewrites what it finds.
EDITING_OPTIONS = r"-u|-[aA]|--(?:fix|write|auto-?correct|.*update).*"
DOWNLOAD_OPTIONS = r"-[a-zA-Z]*[oO]|--(?:output|remote-name).*"
GIT_COMMANDS = frozenset(("add", "commit", "push", "tag", "config"))


def is_harmless(program: str, arguments: list[str]) -> bool:
    def has(option: str) -> bool:
        return any(re.fullmatch(option, word) for word in arguments)

    # Their operand may be a folder that is called `test`.
    if program in ("cp", "mv", "rm"):
        return False
    command = " ".join([program, *arguments])
    if re.match(rf"(?:{CHORES}|{SERVERS})(?= |$)", command):
        return not (program == "curl" and has(DOWNLOAD_OPTIONS))
    return re.match(rf"(?:{CHECKS})(?= |$)", command) is not None and not has(EDITING_OPTIONS)
