"""The settings of `.graphkeep.yml`, and the reader of all of graphkeep's YAML files."""
