"""An always-fresh graph of a repository, for people who code with AI agents."""

__version__ = "0.1.0"
