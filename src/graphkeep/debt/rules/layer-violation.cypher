// An import that `forbidden` in .graphkeep.yml rules out.
// severity: error
// timing: edit
// message: The layer {upper} must not import {lower}, but this imports {related}.
// advice: Have the caller pass in what is needed, or move this code to a layer that may import it.
MATCH (file:File)-[:IN_LAYER]->(own:Layer)-[:FORBIDS]->(other:Layer)<-[:IN_LAYER]-(target)<-[:IMPORTS]-(file)
// Where one layer lies inside the other, an import within the inner one crosses nothing.
WHERE NOT (EXISTS { MATCH (file)-[:IN_LAYER]->(other) } AND EXISTS { MATCH (target)-[:IN_LAYER]->(own) })
RETURN file.id AS subject, target.id AS related, min(own.id) AS upper, min(other.id) AS lower
