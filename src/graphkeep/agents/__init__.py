"""The doors that coding agents use: hooks, and the wiring that installs them. They hold no logic about code."""
