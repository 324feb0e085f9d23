"""The only SQL. `graph.db` holds nothing that the code cannot give again, so it is dropped when in doubt."""

# graphkeep:ignore god-package all SQL is here on purpose, so every layer above reads through it
