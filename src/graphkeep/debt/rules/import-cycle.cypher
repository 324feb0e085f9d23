// Files that load each other in a ring, so that one of them runs while another is half loaded. Packages that only
// depend on each other are `info` while `advisory` is 1, with one finding for each tangle.
// severity: error
// timing: edit
// parameters: advisory = 1
// message: {what}: {route}.
// advice: Remove {cut}. Move what both sides need to a place that imports neither.
MATCH (package:Package)-[:ON_CYCLE]->(ring:Cycle)
WITH ring, collect(package.id) AS packages
MATCH (file:File)-[:CLOSES]->(ring)
WITH ring, packages, collect(file.id) AS files
RETURN CASE WHEN ring.loads THEN ring.file ELSE ring.package END AS subject, packages + files AS related,
  ring.id AS cycle, ring.route AS route, ring.cut AS cut, (NOT ring.loads AND $advisory > 0) AS advisory,
  CASE WHEN ring.loads THEN 'Files load each other in a ring'
    ELSE toString(size(packages)) + ' packages depend on each other' END AS what
