// One exported name that a project defines in several places.
// severity: info
// identity: members
// message: {name} is also defined as {related}.
// advice: Keep one if they do the same job. If not, give each a name that says how it differs.
MATCH (file:File)-[:DEFINES]->(symbol:Symbol)
WHERE file.reachable AND symbol.exported AND NOT symbol.conventional
WITH symbol.name AS name, file.project AS project, collect(symbol.id) AS related, min(symbol.id) AS subject,
     min(file.namespace) AS one, max(file.namespace) AS another
WHERE one <> another
RETURN subject, related, name
