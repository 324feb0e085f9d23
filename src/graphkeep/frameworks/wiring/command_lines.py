"""The channels in which a command-line library's reader states its groups and commands, for `link/wiring/commands.py`.

The first subject of a listener is a group or a command, and the second is a word of the command line.
"""

NAME = "command name"  # the word that a command or a group gives itself
CHILD = "subcommand"  # of a group, under its own name
NAMED_CHILD = "named subcommand"  # under the word that the group gives it
CALLBACK = "command callback"  # it runs whenever the group does
ACTION = "command action"  # it runs if no subcommand does
WRAPPED = "wrapped program"  # the group to which a function passes its own arguments
ONLY_COMMAND = "only command"  # it runs though no word names it

RUNNER = "command-line runner"  # the carrier
HELP = "--help"  # the one option that counts as a word: it keeps the command before it from running
FLASK = "the flask program"  # the top group of a Flask application


def full_name(path: str, key: str) -> str:
    return f"{path} {key}"
