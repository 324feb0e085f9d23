// A package whose files are one module, and that no main package, test or public API reaches.
// severity: warn
// timing: once
// message: No main package, test or public package imports {subject}, directly or through others.
// advice: Delete it, or import it. If something outside the code needs it, list it under `entries` in .graphkeep.yml.
MATCH (package:Package)-[:HOLDS]->(file:File)
WHERE NOT file.reachable AND file.namespace = file.package
RETURN package.id AS subject, collect(file.id) AS related
