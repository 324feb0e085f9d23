"""The work that a run does by itself: commands, the debt check and the external reviewer."""
