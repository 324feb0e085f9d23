// A package that many import and that imports several itself, so that a change below it reaches everything above.
// severity: info
// parameters: fan_in = 10, fan_out = 3
// message: {importers} packages import {subject}, which imports {imported} others, so a change to those can reach them all.
// advice: Go on using it. If only some of its files import those others, move them to a package of their own.
MATCH (:Package)-[:DEPENDS_ON]->(hub:Package)
WITH hub, count(*) AS importers
MATCH (hub)-[:DEPENDS_ON]->(:Package)
WITH hub, importers, count(*) AS imported
WHERE importers >= $fan_in AND imported >= $fan_out
RETURN hub.id AS subject, importers, imported
