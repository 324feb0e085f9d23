"""A file for each framework that connects code by registration."""
