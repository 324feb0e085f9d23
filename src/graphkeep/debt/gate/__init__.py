"""Which findings an agent session added, and whether it may stop."""
