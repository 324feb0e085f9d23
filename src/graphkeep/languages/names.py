"""The languages, and the families that read them. This is the one place where a new folder is registered."""

from enum import StrEnum


class LanguageName(StrEnum):
    """As users see it."""

    NONE = ""  # of a file that is no source
    PYTHON = "Python"
    TYPESCRIPT = "TypeScript"
    JAVASCRIPT = "JavaScript"
    VUE = "Vue"
    SVELTE = "Svelte"
    GO = "Go"
    PHP = "PHP"
    BLADE = "Blade"
    RUBY = "Ruby"
    ERB = "ERB"
    ELIXIR = "Elixir"
    LUA = "Lua"
    BASH = "Bash"
    JAVA = "Java"
    C = "C"
    CPP = "C++"
    OBJECTIVE_C = "Objective-C"
    SWIFT = "Swift"
    RUST = "Rust"
    KOTLIN = "Kotlin"
    SCALA = "Scala"
    DART = "Dart"
    CSHARP = "C#"
    RAZOR = "Razor"
    ZIG = "Zig"


class Family(StrEnum):
    """The folder that reads some languages. Code calls freely within a family."""

    NONE = ""
    PYTHON = "python"
    TYPESCRIPT = "typescript"
    GO = "go"
    PHP = "php"
    RUBY = "ruby"
    ELIXIR = "elixir"
    LUA = "lua"
    BASH = "bash"
    JAVA = "java"
    C = "c"
    SWIFT = "swift"
    RUST = "rust"
    KOTLIN = "kotlin"
    SCALA = "scala"
    DART = "dart"
    CSHARP = "csharp"
    ZIG = "zig"
