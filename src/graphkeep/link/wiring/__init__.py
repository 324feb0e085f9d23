"""What a framework runs without a call in the code: listeners, hooks, commands, set-up and fixtures."""
