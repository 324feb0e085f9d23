"""The routes, and the requests in a text that reach them."""
