"""What graphkeep knows of each coding agent: its protocol, its rules on files, and the wiring that `init` adds."""

# graphkeep:ignore god-package its importers are the agents' own folders
