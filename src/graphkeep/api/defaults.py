"""The defaults that the commands' options and the methods' arguments share."""

ASK_RESULTS = 20
ASK_CHARS = 8000
MAP_CHARS = 4000
SITE_LINES = 50
IMPACT_LINES = 30
GREP_LINES = 100
HISTORY_SESSIONS = 20
CYPHER_ROWS = 1000
CYPHER_SECONDS = 10
