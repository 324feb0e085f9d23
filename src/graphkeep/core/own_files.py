"""The files at a repository's root in which users set graphkeep up."""

CONFIG_NAME = ".graphkeep.yml"
FLOW_NAME = "graphkeep-flow.yml"
