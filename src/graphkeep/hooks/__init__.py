"""`graphkeep hook`: what each of an agent's events is answered with. It holds no logic about code."""
