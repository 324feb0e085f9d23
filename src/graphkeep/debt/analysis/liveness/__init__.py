"""What is alive: the files that entry points reach, and the declarations that live code uses or may use."""
