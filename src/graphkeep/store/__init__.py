"""The only SQL. `graph.db` holds nothing that the code cannot give again, so it is dropped when in doubt."""
