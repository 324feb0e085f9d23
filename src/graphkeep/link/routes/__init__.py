"""From each file's statements about routers to whole routes, and from requests to their handlers."""
