"""GraphQL, whether it stands in a file of its own or in a string."""
