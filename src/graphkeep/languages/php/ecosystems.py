"""PHP's applications and packages."""

import re

from graphkeep.languages.ecosystems import Commands, Ecosystem, Folder, Linter

MANIFEST = "composer.json"
PHPUNIT_SETTINGS = ("phpunit.xml", "phpunit.xml.dist", "phpunit.dist.xml")
# These rewrite files unless they are told only to look.
FIXERS = r"\b(?:pint|php-cs-fixer|rector)\b(?!.*(?:--test|--dry-run|\bcheck\b))|phpcbf|--fix"
ANALYSERS = {"phpstan": "analyse --no-progress", "psalm": "--no-progress"}


def _commands(folder: Folder) -> Commands:
    packages = {*folder.data(MANIFEST, "require"), *folder.data(MANIFEST, "require-dev")}
    scripts = {name: str(script) for name, script in folder.data(MANIFEST, "scripts").items()}
    settings = folder.data(MANIFEST, "config")
    programs = settings.get("bin-dir") or f"{settings.get('vendor-dir', 'vendor')}/bin"
    if not re.fullmatch(r"[\w./][\w./-]*", str(programs)):
        programs = "vendor/bin"
    linters = [*_style(folder, packages, scripts, programs), *_analysis(folder, scripts, programs)]
    return Commands("Composer", _test(folder, packages, scripts, programs), tuple(linters))


def _test(folder: Folder, packages: set[str], scripts: dict[str, str], programs: str) -> str:
    if name := next((name for name in ("test", "tests", "phpunit") if name in scripts), ""):
        return f"composer {name}"
    if folder.has("artisan"):
        return "php artisan test"
    if "pestphp/pest" in packages:
        return f"{programs}/pest"
    if folder.has("bin/phpunit"):
        return "php bin/phpunit"
    if "codeception/codeception" in packages:
        return f"{programs}/codecept run"
    return f"{programs}/phpunit" if "phpunit/phpunit" in packages or folder.has(*PHPUNIT_SETTINGS) else ""


def _style(folder: Folder, packages: set[str], scripts: dict[str, str], programs: str) -> list[Linter]:
    for name in ("lint", "cs", "cs-check", "cs:check", "check-style"):
        if name in scripts and not re.search(FIXERS, scripts[name]):
            return [Linter(f"composer {name}")]
    if "laravel/pint" in packages:
        return [Linter(f"{programs}/pint --test {{files}}", is_quick=True)]
    if folder.matching(r"\.?phpcs\.xml(?:\.dist)?"):
        return [Linter(f"{programs}/phpcs")]
    if "friendsofphp/php-cs-fixer" in packages:
        return [Linter(f"{programs}/php-cs-fixer fix --dry-run --diff")]
    return []


def _analysis(folder: Folder, scripts: dict[str, str], programs: str) -> list[Linter]:
    """The project's own script has the options that it needs, such as more memory."""
    found = []
    for program, options in ANALYSERS.items():
        own = [name for name, text in scripts.items() if program in text and "baseline" not in text]
        if name := next((name for name in own if re.fullmatch(r"[\w:-]+", name)), ""):
            found += [] if name in ("lint", "test") else [Linter(f"composer {name}")]
        elif folder.matching(rf"{program}(?:\.dist)?\.(?:neon|xml)(?:\.dist)?"):
            found.append(Linter(f"{programs}/{program} {options}"))
    return found


def _covers(outer: Folder, inner: Folder) -> bool:
    """A package with no lock file of its own is installed and tested by the application around it."""
    return bool(_commands(outer).test) and not inner.has("composer.lock")


ECOSYSTEMS = [Ecosystem("php", r"composer\.json", ("*.php",), _commands, _covers)]
