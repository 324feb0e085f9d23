// A Python, TypeScript or JavaScript file that no chain of imports reaches from an entry point.
// severity: warn
// timing: once
// message: No entry point reaches this file, through imports or by name.
// advice: Delete it, or import it. If something outside the code runs it, list it under `entries` in .graphkeep.yml.
MATCH (file:File)
WHERE NOT file.reachable AND file.language <> 'Go'
RETURN file.id AS subject
