"""What the API returns. A record's fields are those of its command's JSON, in that order."""
