"""Functions that do what another does."""
