"""From a question to ranked symbols."""
