"""What `check`, `history` and `cypher` found, as text and as SARIF."""
