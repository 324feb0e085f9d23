"""What the manifests declare, and whether the project uses it."""
