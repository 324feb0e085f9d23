// A function that does what another does, whatever its local names, or that holds the body of another. Copies of one
// another are one finding. It is info where sharing the code would be more work than it saves.
// severity: warn
// timing: edit
// identity: members
// parameters: similarity = 0.8, min_tokens = 20
// message: {subject} {relation} {related} ({percent}% alike).
// advice: {advice}
MATCH (duplicate:Symbol)-[alike:COPY_OF]->(original:Symbol)
WHERE alike.similarity >= $similarity AND alike.tokens >= $min_tokens
RETURN duplicate.id AS subject, original.id AS related, alike.family AS family, alike.slight AS advisory,
       alike.percent AS percent, alike.relation AS relation, alike.advice AS advice
