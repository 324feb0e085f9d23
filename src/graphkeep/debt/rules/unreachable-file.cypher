// A file that is a module of its own, and that no chain of imports reaches from an entry point.
// severity: warn
// timing: once
// message: {who} reaches this file, through imports or by name.
// advice: Delete it, or import it. If something outside the code runs it, list it under `entries` in .graphkeep.yml.
MATCH (file:File)
WHERE (file.test_only OR NOT file.reachable) AND file.namespace = file.path
RETURN file.id AS subject, file.test_only AS minor,
       CASE WHEN file.test_only THEN 'Only a test' ELSE 'No entry point' END AS who
