"""The front ends that coding agents use: hooks, and the wiring that installs them. They hold no logic about code."""

# graphkeep:ignore god-package its importers are the agents' own folders
