// Packages that import each other in a ring. There is one finding for the shortest ring through each import.
// severity: error
// timing: edit
// message: Packages import each other in a cycle: {route}.
// advice: Remove one of these imports: move the code that both sides need into a package that imports neither.
MATCH (package:Package)-[:ON_CYCLE]->(ring:Cycle)
WITH ring, collect(package.id) AS packages
MATCH (file:File)-[:CLOSES]->(ring)
WITH ring, packages, collect(file.id) AS files
RETURN ring.package AS subject, packages + files AS related, ring.id AS cycle, ring.route AS route
