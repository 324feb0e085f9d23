"""A file for each framework that declares routes."""
