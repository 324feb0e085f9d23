// A package that many import and that imports several itself, so that a change below it reaches everything above.
// severity: warn
// parameters: fan_in = 10, fan_out = 3
// message: {importers} packages import {subject}, and it imports {imported} others.
// advice: Split it by who uses what, so that the widely used part depends on little.
MATCH (:Package)-[:DEPENDS_ON]->(hub:Package)
WITH hub, count(*) AS importers
MATCH (hub)-[:DEPENDS_ON]->(:Package)
WITH hub, importers, count(*) AS imported
WHERE importers >= $fan_in AND imported >= $fan_out
RETURN hub.id AS subject, importers, imported
