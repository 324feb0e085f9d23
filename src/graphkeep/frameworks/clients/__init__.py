"""A file for each way of making HTTP requests."""
