"""GraphQL: the operations in code, and the resolvers that each server library declares."""
