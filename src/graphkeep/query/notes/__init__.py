"""The summaries, subsystems and notes that annotate the code."""
