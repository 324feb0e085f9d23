"""`graphkeep mcp`: the read-only tools, served over stdio."""
