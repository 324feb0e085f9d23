"""Links, forms and redirects: code and markup that hold the URL of a route without requesting it."""
