"""Running a user's commands: within a time limit, and only those that they have trusted."""
