# Flask-Login's user is what the project's `user_loader` gives.

default__current_user: Any
