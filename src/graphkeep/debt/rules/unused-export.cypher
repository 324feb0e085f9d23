// A function, method, type or constant that no live code uses.
// One that only tests use is info, as is one of a complete set or of a large kit of utilities.
// severity: warn
// timing: once
// message: {who} uses the {kind} {name}.
// advice: Delete it, or use it. If something outside the code calls it, put `graphkeep:entry` in a comment above it.
MATCH (symbol:Symbol)
WHERE symbol.test_only OR NOT symbol.used
RETURN symbol.id AS subject, symbol.kind AS kind, symbol.name AS name,
       symbol.test_only OR symbol.minor AS minor, symbol.spare AS tolerated,
       CASE WHEN symbol.test_only THEN 'Only a test' WHEN symbol.dead_user THEN 'Only dead code' ELSE 'Nothing' END AS who
