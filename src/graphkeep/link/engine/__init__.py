"""Values, the units that evaluate them, and the questions between units. It imports no other part of the linker."""
