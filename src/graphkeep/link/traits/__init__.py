"""Names in a tree of modules, and members that implementations give a type, as in Rust."""
