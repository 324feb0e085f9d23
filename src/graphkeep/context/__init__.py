"""What goes with a question, a prompt or an edit: code and relations, packed to a budget of characters."""
