// A package that a manifest declares, and that no code imports, no setting or script names, and no other package is
// known to need. It is `info` where a use could be hidden, unless a change has just removed the last one.
// severity: warn
// timing: once
// message: Nothing imports the dependency {name}.
// advice: Remove it with the package manager, or use it. If a tool loads it by itself, mark it: {mark}
MATCH (dependency:Dependency)
WHERE NOT dependency.used
RETURN dependency.id AS subject, dependency.name AS name, dependency.line AS line, dependency.doubtful AS minor,
  CASE WHEN dependency.path ENDS WITH '.json'
    THEN '"//": "graphkeep:ignore unused-dependency ' + dependency.name + ' REASON" among the top-level keys.'
    ELSE 'a comment `graphkeep:ignore unused-dependency REASON` on its line.'
  END AS mark
