// A file that is a module of its own, and that no chain of imports reaches from an entry point. Also a template or a
// component that nothing uses, and a scratch script or a backup that nothing names.
// severity: warn
// timing: once
// message: {problem}
// advice: {remedy} If something outside the code runs it, list it under `entries` in .graphkeep.yml.
MATCH (file:File)
WHERE (file.test_only OR NOT file.reachable) AND file.namespace = file.path
RETURN file.id AS subject, file.test_only OR file.barrel AS minor, false AS tolerated,
       CASE WHEN file.test_only THEN 'Only a test reaches this file, through imports or by name.'
            ELSE 'No entry point reaches this file, through imports or by name.' END AS problem,
       'Delete it, or import it.' AS remedy
UNION ALL
MATCH (file:Leftover)
RETURN file.id AS subject, false AS minor, NOT file.plain AS tolerated,
       CASE WHEN file.kind = 'template' THEN 'Nothing renders, includes or extends this template.'
            WHEN file.kind = 'component' THEN 'Nothing imports or names this component.'
            WHEN file.kind = 'backup' THEN 'This looks like a backup of the file beside it, and nothing names it.'
            ELSE 'This looks like a scratch script, and no code, manifest or README names it.' END AS problem,
       CASE WHEN file.kind = 'script'
            THEN 'Delete it. To keep it, move it to the other scripts or tests, or say in the README what it is for.'
            WHEN file.kind = 'backup' THEN 'Delete it.'
            ELSE 'Delete it, or use it.' END AS remedy
