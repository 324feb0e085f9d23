"""The flow file: its model, its checks, its drawing, and the templates that `flow init` writes."""
