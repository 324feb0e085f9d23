// An exported function, class or type that nothing uses, its own file included.
// severity: warn
// timing: once
// message: Nothing uses the {kind} {name}.
// advice: Delete it, or use it. If something outside the code calls it, put `graphkeep:entry` in a comment above it.
MATCH (file:File)-[:DEFINES]->(symbol:Symbol)
WHERE file.reachable AND symbol.exported AND NOT symbol.used AND NOT symbol.entry
RETURN symbol.id AS subject, symbol.kind AS kind, symbol.name AS name
