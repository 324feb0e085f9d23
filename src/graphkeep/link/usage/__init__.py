"""What each file brings in and uses, through re-exports, wildcards, namespaces and names in strings.

These rows are for the debt rules. No export or query shows them. When in doubt, they say that something is used.
"""
