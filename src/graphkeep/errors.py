"""The one family of errors that each door catches at its edge. A message names the way out."""


class GraphkeepError(Exception):
    exit_code = 2


class ConfigError(GraphkeepError):
    """A file that the user wrote cannot be used as it is."""


class NotFoundError(GraphkeepError):
    """The graph has no such symbol or file."""

    exit_code = 1


class FindingsError(GraphkeepError):
    """The command did its work, and found debt that it was asked to fail on."""

    exit_code = 1


class NotReadyError(GraphkeepError):
    """The first build is still running."""
