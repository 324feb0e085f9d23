"""The facts that the rules read: liveness, copies, cycles and layers."""

# graphkeep:ignore god-package its importers are the topics' own folders
