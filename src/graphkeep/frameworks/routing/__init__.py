"""What the readers of routes share: the model that they fill, and a view of code that is alike in all languages."""
