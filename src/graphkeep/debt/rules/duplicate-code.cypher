// A function with the same logic as another, whatever its names, literals and comments.
// severity: warn
// timing: edit
// identity: members
// parameters: similarity = 0.8, min_tokens = 50
// message: {subject} is a copy of {related} ({percent}% alike).
// advice: Call {related} instead, with a parameter for what differs.
MATCH (duplicate:Symbol)-[alike:COPY_OF]->(original:Symbol)
WHERE alike.similarity >= $similarity AND alike.tokens >= $min_tokens
RETURN duplicate.id AS subject, original.id AS related, alike.percent AS percent
