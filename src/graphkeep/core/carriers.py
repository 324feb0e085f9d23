"""What carries a call in plain code, where the target's name does not stand at the site."""

OPERATOR = "operator"  # or a statement or built-in function that runs a special method
FUNCTION_TABLE = "function table"  # a long literal, or the methods whose names fit a pattern
# These start or end in code that many share. Whoever passes a function or decorates one has an edge of its own.
CALLBACK = "callback"  # to what the callers pass in, which for a wrapper is the decorated function
DECORATOR = "decorator"  # from a decorated function's caller to the wrapper
