"""The places that make up one feature, such as an integration or a setting, for adding another like it."""
