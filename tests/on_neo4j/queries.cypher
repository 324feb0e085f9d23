// Queries as people write them, one a line. With `ORDER BY` after its last `RETURN`, each orders its rows wholly.
MATCH (a:Package)-[:DEPENDS_ON]->(b:Package) RETURN b.id, count(a) AS users ORDER BY users DESC, b.id
MATCH (f:File)-[:DEFINES]->(s:Symbol) WHERE s.kind IN ['function', 'method'] AND NOT f.test WITH s, s.end_line - s.line + 1 AS lines WHERE lines > 20 RETURN s.id, lines
MATCH (n) RETURN count(n), count(DISTINCT n), count(DISTINCT n.id)
MATCH (n) RETURN labels(n), count(*)
MATCH (n) WHERE n.name IS NULL RETURN n.id
MATCH (n) RETURN n.id, n.name, n.path
MATCH (n {name: 'web'}) RETURN n.id
MATCH (n) WHERE n.name STARTS WITH 'Package' OR n.name CONTAINS 'e' RETURN n.id
MATCH (a)-[:CALLS]->(b) RETURN a.name, b.name
MATCH (a)-[:CALLS]->(b) RETURN a.name, count(*)
MATCH (n {id: 'web'}) RETURN labels(n)
MATCH (a {id: 'web'}), (b {id: 'web'}) WHERE a <> b RETURN labels(a), labels(b)
MATCH (a {id: 'web'}), (b {id: 'web'}) WHERE id(a) <> id(b) RETURN labels(a), labels(b)
MATCH (a:Package), (b:Layer) WHERE a = b RETURN a.id
MATCH (a:Package) WITH collect(a) AS found MATCH (b:Layer) WHERE b IN found RETURN b.id
MATCH (n:Package|Layer) WITH DISTINCT n RETURN count(*)
MATCH (n:File|Symbol) RETURN count(*)
MATCH (n:File&Symbol) RETURN count(*)
MATCH (n) WHERE n:File OR n:Library RETURN n.id
MATCH (n) WHERE NOT n:Symbol RETURN n.id
MATCH (f:File)-[:IMPORTS]->(t) WHERE 'Library' IN labels(t) RETURN f.id, t.id
MATCH ()-[r]->() RETURN type(r), count(*)
MATCH ()-[r]-() RETURN type(r), count(*)
MATCH ()-[r:CALLS]-() RETURN count(r), count(DISTINCT r)
MATCH ()-[r:CALLS]-() RETURN count(*)
MATCH (s:Symbol)-[:CALLS]-(t) RETURN s.id, count(t)
MATCH (s:Symbol)-[:CALLS]-(t) WITH s, count(t) AS n RETURN s.id, n
MATCH (s:Symbol)-[:CALLS]-(t) WITH s, count(DISTINCT t) AS n RETURN s.id, n ORDER BY n DESC, s.id LIMIT 3
MATCH (s:Symbol)-[:CALLS]->(s) RETURN s.id
MATCH (s:Symbol)-[:CALLS]-(s) RETURN s.id
MATCH (a)-[:CALLS]->(b)-[:CALLS]->(a) RETURN a.id, b.id
MATCH (a)-[:CALLS]->(b)<-[:CALLS]-(c) RETURN count(*)
MATCH (a)-[:CALLS]->(b)-[:CALLS]->(c) RETURN count(*)
MATCH (a)-[:CALLS]->(b), (c)-[:CALLS]->(b) RETURN a.id, c.id
MATCH (a)-[:CALLS]->(b) MATCH (c)-[:CALLS]->(b) RETURN a.id, c.id
MATCH (a)-[r:CALLS]->(b) MATCH (c)-[r]->(d) RETURN c.id, d.id
MATCH (a)-[r:CALLS]->(b), (a)-[q:CALLS]->(b) WHERE r <> q RETURN a.id, b.id
MATCH (s:Symbol) WHERE NOT (s)<-[:CALLS]-() RETURN s.id
MATCH (s:Symbol) WHERE NOT ()-[:CALLS|REFERENCES]->(s) RETURN s.id
MATCH (s:Symbol) WHERE NOT ()-[:CALLS|:REFERENCES]->(s) RETURN s.id
MATCH (s:Symbol) WHERE (s)-[:CALLS]->()-[:CALLS]->() RETURN s.id
MATCH (s:Symbol) WHERE (s)-[:CALLS]->()<-[:CALLS]-() RETURN s.id
MATCH (s:Symbol) WHERE (s)-[:CALLS]->(s) RETURN s.id
MATCH (s:Symbol) WHERE (s)-[:CALLS]-()-[:CALLS]-(s) RETURN s.id
MATCH (s:Symbol) WHERE exists((s)-[:EXTENDS]->()) RETURN s.id
MATCH (s:Symbol) WHERE EXISTS { MATCH (s)-[:CALLS]->(t)-[:CALLS]->(u) WHERE u.exported } RETURN s.id
MATCH (s:Symbol) WHERE NOT EXISTS { MATCH (f:File)-[:DEFINES]->(:Symbol)-[:CALLS*1..3]->(s) WHERE f.test } RETURN s.id
MATCH (s:Symbol) WHERE EXISTS { MATCH (s)-[:CALLS]->(t) WHERE NOT EXISTS { MATCH (t)-[:CALLS]->(s) } } RETURN s.id
MATCH (s:Symbol) WHERE EXISTS { MATCH (t:Symbol) WHERE t.name = s.name AND t.id <> s.id } RETURN s.id
MATCH (s:Symbol) WHERE EXISTS { MATCH (s)-[:CALLS]->(t), (f:File)-[:DEFINES]->(t) WHERE f.test } RETURN s.id
MATCH (s:Symbol) WHERE EXISTS { MATCH (s)-[:CALLS]->(t) MATCH (u)-[:CALLS]->(t) } RETURN s.id
MATCH (s:Symbol) RETURN s.id, EXISTS { MATCH (s)-[:CALLS]->() } AS calls
MATCH (s:Symbol) RETURN s.id, COUNT { MATCH (s)<-[:CALLS]-() } AS callers, COUNT { (s)-[:CALLS]-() } AS both
MATCH (s:Symbol) WHERE COUNT { MATCH (s)-[r:CALLS]->(t) WHERE r.line > 3 } > 0 RETURN s.id
MATCH (s:Symbol) RETURN s.id, size([(s)-[:CALLS]->(t) | t.id])
MATCH (s:Symbol) RETURN s.id, CASE WHEN (s)-[:CALLS]->() THEN 1 ELSE 0 END
MATCH (s:Symbol) OPTIONAL MATCH (s)<-[:CALLS]-(c) RETURN s.id, count(c)
MATCH (s:Symbol) OPTIONAL MATCH (s)<-[:CALLS]-(c) RETURN s.id, count(*)
MATCH (s:Symbol) OPTIONAL MATCH (s)<-[r:CALLS]-(c) RETURN s.kind, count(DISTINCT c), count(r), sum(r.line), min(r.line), avg(r.line)
MATCH (s:Symbol) OPTIONAL MATCH (s)-[:CALLS]->(c) WHERE c.exported RETURN s.id, c.id
MATCH (s:Symbol) OPTIONAL MATCH (s)-[:CALLS]->(c) WITH s, c WHERE c IS NULL RETURN s.id
MATCH (s:Symbol) OPTIONAL MATCH (s)-[:EXTENDS]->(c) OPTIONAL MATCH (c)-[:CALLS]->(d) RETURN s.id, c.id, d.id
MATCH (s:Symbol) OPTIONAL MATCH (s)-[:EXTENDS]->(c) MATCH (c)-[:CALLS]->(d) RETURN s.id, c.id, d.id
MATCH (s:Symbol) OPTIONAL MATCH (s)-[:EXTENDS]->(c) WITH s, c WHERE NOT (c)-[:CALLS]->() RETURN s.id, c.id
MATCH (s:Symbol) OPTIONAL MATCH (s)-[:EXTENDS]->(c) RETURN s.id, COUNT { (c)-[:CALLS]->() }
MATCH (s:Symbol) OPTIONAL MATCH (s)-[:CALLS]->(a) OPTIONAL MATCH (s)<-[:CALLS]-(b) RETURN s.id, count(DISTINCT a), count(DISTINCT b), count(*)
OPTIONAL MATCH (c:Cycle) RETURN c.id
MATCH (c:Cycle) RETURN count(*), collect(c.id), sum(1), max(c.id), avg(1)
MATCH (f:File)-[:CLOSES]->(c:Cycle) RETURN c.route, count(f)
MATCH (f:File) WHERE NOT (f)-[:CLOSES]->() RETURN count(f)
MATCH (f:File)-[:IMPORTS*1..30]->(g:File) RETURN DISTINCT f.id, g.id
MATCH (f:File)-[:IMPORTS*]->(f) RETURN DISTINCT f.id
MATCH (f:File)-[:IMPORTS*2..]->(g) RETURN DISTINCT f.id, g.id
MATCH (f:File)-[:IMPORTS*0..2]->(g) RETURN f.id, g.id
MATCH (f:File)-[:IMPORTS*..2]-(g) RETURN DISTINCT f.id, g.id
MATCH (a:Symbol)-[:CALLS*1..4]->(b) RETURN a.id, count(DISTINCT b), count(*)
MATCH (a:Symbol)-[:CALLS*1..4]->(b) RETURN a.id, count(DISTINCT b)
MATCH (a:Symbol)-[:CALLS*1..4]->(b) WITH DISTINCT a, b RETURN count(*)
MATCH (a:Symbol)-[:CALLS*2]->(b) RETURN a.id, b.id
MATCH (a:Symbol)-[:CALLS*1..3 {confidence: 'exact'}]->(b) RETURN a.id, b.id
MATCH (a:Symbol)-[r:CALLS*1..3]->(b) RETURN a.id, b.id, size(r)
MATCH (a:Symbol)-[r:CALLS*1..3]->(b) WHERE all(x IN r WHERE x.confidence = 'exact') RETURN a.id, b.id
MATCH p = (a:Symbol)-[:CALLS*1..3]->(b) RETURN a.id, b.id, length(p), size(nodes(p)), size(relationships(p))
MATCH p = (a:Symbol)-[:CALLS*1..3]->(b) RETURN a.id, b.id, min(length(p))
MATCH p = (a:Symbol)-[:CALLS*1..3]->(b) WHERE none(n IN nodes(p) WHERE n.kind = 'class') RETURN [n IN nodes(p) | n.id]
MATCH p = (a:File)-[:DEFINES]->()-[:CALLS*1..2]->(b) RETURN [n IN nodes(p) | n.name], [r IN relationships(p) | type(r)]
MATCH p = (a:Symbol)<-[:CALLS*1..2]-(b) UNWIND nodes(p) AS n RETURN n.id, count(*)
MATCH p = (a:Symbol)-[r:EXTENDS]->(b) RETURN a, r, b, p
MATCH p = (a:Symbol)<-[r:EXTENDS*1..2]-(b) RETURN p, r
MATCH (a:Symbol)-[r:EXTENDS]-(b) RETURN startNode(r).id, endNode(r).id, a.id
MATCH (a:Symbol), (b:Symbol) WHERE a <> b MATCH p = shortestPath((a)-[:CALLS*1..9]->(b)) RETURN a.id, b.id, length(p)
MATCH (a:Symbol), (b:Symbol) WHERE a <> b MATCH p = allShortestPaths((a)-[:CALLS*1..9]->(b)) RETURN a.id, b.id, length(p)
MATCH (s:Symbol) WHERE s.signature IS NULL RETURN s.id
MATCH (s:Symbol) WHERE NOT s.signature CONTAINS 'a' RETURN s.id
MATCH (s:Symbol) WHERE s.signature <> 'def run()' RETURN s.id
MATCH (s:Symbol) WHERE NOT (s.signature = 'x' OR s.exported) RETURN s.id
MATCH (s:Symbol) WHERE NOT s.signature IN ['x'] RETURN s.id
MATCH (s:Symbol) WHERE NOT s.name IN ['run', null] RETURN s.id
MATCH (s:Symbol) WHERE s.exported XOR s.used RETURN s.id
MATCH (s:Symbol) WHERE s.exported = true AND s.used = false RETURN s.id
MATCH (s:Symbol {exported: true, kind: 'class'}) RETURN s.id
MATCH (s:Symbol) WHERE s.name =~ '[a-z]+' RETURN s.id
MATCH (s:Symbol) WHERE s.name =~ '(?i)c.*|run' RETURN s.id
MATCH (s:Symbol) WHERE s.name =~ '^_\\w+$' OR s.path =~ '.*\\d\\.py' AND s.used RETURN s.id
MATCH (s:Symbol) WHERE s.name =~ 'get_\\w+' RETURN s.id
MATCH (s:Symbol) WHERE s.name STARTS WITH '_' OR s.path ENDS WITH '1.py' OR s.id CONTAINS 'db' RETURN s.id
MATCH (a:Symbol), (b:Symbol) WHERE a.name = b.name AND a.id < b.id RETURN a.id, b.id
MATCH (a:File), (b:Package) WHERE a.path STARTS WITH b.id + '/' RETURN a.id, b.id
MATCH (s:Symbol) MATCH (f:File {id: s.path}) RETURN s.id, f.language
MATCH (s:Symbol) RETURN toUpper(s.name), toLower(s.name), size(s.name), left(s.name, 2), right(s.name, 2), reverse(s.name), trim(' a ')
MATCH (s:Symbol) RETURN substring(s.name, 1, 2), split(s.path, '/')[0], split(s.path, '/')[-1], replace(s.path, '/', '.'), size(s.signature)
MATCH (s:Symbol) RETURN s.path + ':' + toString(s.line), s.name + s.signature, coalesce(s.signature, '-'), s.name + s.line
MATCH (s:Symbol) RETURN s.line / 7, s.line % 7, s.line / 2.0, -s.line / 7, s.line ^ 2, abs(s.line - 20), toFloat(s.line), toInteger(s.line / 3.0)
MATCH (s:Symbol) RETURN round(s.line / 4.0), round(s.line / 7.0, 2), floor(s.line / 4.0), ceil(s.line / 4.0), sqrt(s.line), sign(s.line)
MATCH (s:Symbol) RETURN CASE s.kind WHEN 'class' THEN 1 WHEN 'method' THEN 2 END, CASE WHEN s.used THEN 'a' ELSE s.signature END
MATCH (s:Symbol) RETURN s.kind, avg(s.line), sum(s.line), min(s.name), max(s.line), count(s.signature), count(DISTINCT s.name), sum(DISTINCT s.line)
MATCH (s:Symbol) RETURN s.kind, sum(CASE WHEN s.used THEN 1 ELSE 0 END) * 100 / count(*), 1.0 * count(s.signature) / count(*)
MATCH (s:Symbol) RETURN s.kind, count(*) > 5, size(collect(DISTINCT s.path)), max(s.line) - min(s.line), toString(count(*)) + 'x'
MATCH (s:Symbol) RETURN s.kind, CASE WHEN count(*) > 5 THEN 'many' ELSE 'few' END, {n: count(*)}, [min(s.line), max(s.line)]
MATCH (s:Symbol) RETURN s.signature, count(*)
MATCH (s:Symbol) RETURN DISTINCT s.signature ORDER BY s.signature
MATCH (s:Symbol) RETURN s.id ORDER BY s.signature DESC, s.id SKIP 2 LIMIT 5
MATCH (s:Symbol) RETURN s.id ORDER BY s.end_line - s.line DESC, s.id LIMIT 3
MATCH (s:Symbol) RETURN s.kind, count(*) ORDER BY count(*) DESC, s.kind
MATCH (s:Symbol) WITH s ORDER BY s.line DESC, s.id RETURN s.kind AS k, collect(s.id)[0..2] AS top, head(collect(s.id)), last(collect(s.id)) ORDER BY k
MATCH (s:Symbol) WITH s ORDER BY s.line, s.id LIMIT 5 MATCH (s)-[:CALLS]->(t) RETURN s.id, t.id ORDER BY s.id, t.id
MATCH (s:Symbol) WITH s ORDER BY s.line, s.id LIMIT 5 WHERE s.used RETURN s.id ORDER BY s.id
MATCH (s:Symbol) WITH s.name AS name ORDER BY s.line, s.id LIMIT 4 RETURN name ORDER BY name
MATCH (s:Symbol) WITH s.name AS name WHERE s.used RETURN name
MATCH (s:Symbol) WITH s.name AS name, collect(s) AS found WHERE size(found) > 1 UNWIND found AS s MATCH (f:File)-[:DEFINES]->(s) RETURN name, f.id
MATCH (s:Symbol) WITH avg(s.line) AS mean MATCH (t:Symbol) WHERE t.line > mean RETURN t.id
MATCH (s:Symbol) WITH s AS t MATCH (t)-[:CALLS]->(s) RETURN t.id, s.id
MATCH (s:Symbol)-[:CALLS]->(t) WITH t MATCH (s:File)-[:DEFINES]->(t) RETURN s.id, t.id
MATCH (s:Symbol)-[:CALLS]->(t) WITH t AS s, s AS t RETURN s.id, t.id
MATCH (s:Symbol)-[:CALLS]->(t) WITH *, count(*) AS n RETURN s.id, t.id, n
MATCH (a:Package)-[:DEPENDS_ON]->(b) RETURN *
MATCH (a:Package)-[:DEPENDS_ON]->()-[:DEPENDS_ON]->(b) WITH DISTINCT * RETURN a.id, b.id
MATCH (f:File)-[i:IMPORTS {deferred: false}]->(l:Library) WHERE NOT i.type_only RETURN f.id, l.id, i.line
MATCH (f:File)-[:IN_LAYER]->(a)-[:FORBIDS]->(b)<-[:IN_LAYER]-(t)<-[:IMPORTS]-(f) RETURN f.id, t.id
MATCH (f:File) RETURN f.id AS id UNION MATCH (s:Symbol) RETURN s.path AS id
MATCH (f:File) RETURN f.id AS id UNION ALL MATCH (s:Symbol) RETURN s.path AS id
MATCH (f:File) RETURN count(*) AS n UNION ALL MATCH (s:Symbol) RETURN count(*) AS n UNION ALL RETURN 0 AS n
UNWIND ['run', 'save', 'none'] AS name OPTIONAL MATCH (s:Symbol {name: name}) RETURN name, count(s)
UNWIND range(1, 3) AS n UNWIND [] AS m RETURN n
MATCH (s:Symbol) WHERE any(part IN ['db', 'web'] WHERE s.path CONTAINS part) RETURN s.id
RETURN reduce(total = 0, n IN [1, 2] | total + n), [1] + [2], [1] + 2, tail([1, 2]), [1, 2, 3][1..], 'a' IN [], null = null, 1 = 1.0
RETURN 'it\'s', "a\"b", 'a\\b', 'a\nb', '\u00e9', 1e3, toInteger('3'), toInteger('3.7'), toString(1.0), toString(true)
match (s:Symbol) where s.used return Count(*) as `how many`
MATCH (package:Package)-[:HOLDS]->(file:File) WITH package, count(file) AS count, min(file.id) AS first RETURN package.id, count, first
MATCH (s:Symbol) WHERE s.line > '3' RETURN s.id
MATCH (s:Symbol) WHERE EXISTS { MATCH (s)-[:CALLS]->()<-[:CALLS]-() } RETURN s.id
MATCH (s:Symbol) WHERE EXISTS { MATCH (s)-[:CALLS]->()<-[:CALLS]-() WHERE true } RETURN s.id
MATCH (s:Symbol) WHERE EXISTS { MATCH (s)-[:CALLS]->()<-[:CALLS]-() WHERE s.id IS NOT NULL } RETURN s.id
MATCH (s:Symbol) WHERE (0 < COUNT { MATCH (s)-[:CALLS]->()<-[:CALLS]-() }) RETURN s.id
MATCH (s:Symbol) WHERE (EXISTS { MATCH (s)-[:CALLS]->() } OR s.used) RETURN s.id
MATCH (s:Symbol) WHERE ((s)-[:CALLS]->() OR s.used) RETURN s.id
MATCH (s:Symbol) WHERE NOT ((s)-[:CALLS]->()) RETURN s.id
MATCH (s:Symbol) WHERE (s:Symbol) AND (s.used) RETURN s.id
MATCH (s:Symbol) WHERE EXISTS { MATCH (s)-[:CALLS*2..3]->() } RETURN s.id
MATCH (s:Symbol) WHERE (s)-[:CALLS*2..3]-(:File) RETURN s.id
MATCH (s:Symbol) WHERE (s)-[:CALLS*1..5]-(s) RETURN s.id
MATCH (s:Symbol) WHERE (s)-[:CALLS*1..5]->(s) RETURN s.id
MATCH (s:Symbol) RETURN s.id, COUNT { MATCH (s)-[:CALLS]->(t), (u)-[:CALLS]->(t) } AS n
MATCH (s:Symbol) RETURN s.id, COUNT { MATCH (s)-[:CALLS]->(t) MATCH (u)-[:CALLS]->(t) } AS n
MATCH (s:Symbol) RETURN s.kind, sum(COUNT { MATCH (s)-[:CALLS]->() }) AS n
MATCH (s:Symbol) WITH s, count(*) AS c RETURN s.id, c + COUNT { MATCH (s)-[:CALLS]->() } AS n
MATCH (s:Symbol) RETURN s.id ORDER BY COUNT { MATCH (s)-[:CALLS]->() } DESC, s.id
MATCH (s:Symbol) RETURN s.kind, CASE WHEN count(*) > 5 THEN 'many' ELSE 'few' END AS n
MATCH (s:Symbol) RETURN s.kind, {n: count(*)} AS n
MATCH (s:Symbol) RETURN s.kind, [min(s.line), max(s.line)] AS n
MATCH (s:Symbol) RETURN s.kind, count(*) > 5 AND min(s.line) < 9 AS n, max(s.signature) IS NULL AS m
MATCH (s:Symbol) RETURN s.kind, 'run' IN collect(s.name) AS n
MATCH (s:Symbol) RETURN s.kind, coalesce(max(s.signature), 'x') AS n, round(avg(s.line)) AS m, -sum(s.line) AS k
MATCH (s:Symbol) RETURN s.kind, size([x IN collect(s.line) WHERE x > 9]) AS n
MATCH (s:Symbol) WITH s.kind AS kind, s RETURN kind, kind + toString(count(*)) AS n
MATCH (s:Symbol)-[:CALLS]->(t) WITH s, s.line + count(t) AS n RETURN s.id, n
MATCH (s:Symbol) RETURN s.kind AS `s.kind`, count(*) AS `count(*)` ORDER BY count(*) DESC, s.kind
MATCH (s:Symbol) RETURN DISTINCT s.kind AS `s.kind` ORDER BY s.kind
MATCH (s:Symbol) RETURN DISTINCT s.kind AS k ORDER BY s.kind DESC
MATCH (s:Symbol) RETURN s.kind AS k, count(*) AS n ORDER BY size(s.kind), count(*) * -1, k
MATCH (s:Symbol) RETURN s.kind AS k, count(*) AS n ORDER BY n * -1, k
MATCH (s:Symbol)-[:CALLS]->(t) WITH s, count(t) AS n ORDER BY s.line DESC, s.id LIMIT 3 RETURN s.id, n ORDER BY n, s.id
MATCH (s:Symbol)-[:CALLS]->(t) WITH s, count(t) AS n ORDER BY count(t) DESC, s.id LIMIT 3 RETURN s.id, n ORDER BY n, s.id
MATCH (s:Symbol) RETURN s.name AS s ORDER BY s
MATCH (s:Symbol) RETURN s.id ORDER BY s.used, s.exported DESC, s.id
MATCH (s:Symbol) RETURN s.id ORDER BY s.line ASCENDING, s.id DESCENDING
MATCH (s:Symbol) RETURN s.id ORDER BY s.id LIMIT 0
MATCH (s:Symbol) RETURN s.id ORDER BY s.id SKIP 1 + 1 LIMIT 2 * 2
MATCH (s:Symbol) WITH s WHERE s.line > 3 WITH s.name AS n WHERE n <> 'run' RETURN n
MATCH (s:Symbol) WITH collect(s) AS found UNWIND found AS a UNWIND found AS b WITH a, b WHERE a.line < b.line AND (a)-[:CALLS]->(b) RETURN a.id, b.id
MATCH (s:Symbol) WITH collect(s) AS found UNWIND found AS a RETURN a.id, COUNT { (a)-[:CALLS]->() } AS n, labels(a)
MATCH (s:Symbol) WITH collect(s) AS found UNWIND found AS a OPTIONAL MATCH (a)-[:CALLS]->(b) RETURN a.id, b.id
MATCH (s) WITH collect(s) AS found UNWIND found AS a WITH a WHERE a:File RETURN a.id
MATCH (s) WITH collect(s) AS found UNWIND found AS a MATCH (a:File) RETURN a.id
MATCH (s:Symbol) WITH collect(s) AS found UNWIND found AS a MATCH (b:Symbol) WHERE a = b RETURN a.id
MATCH (s:Symbol) WITH s AS a MATCH (b:Symbol) WHERE a <> b RETURN count(*)
MATCH (s:Symbol) WITH s ORDER BY s.id WITH head(collect(s)) AS a MATCH (a)<-[:DEFINES]-(f) RETURN a.id, f.id
MATCH (s:Symbol) OPTIONAL MATCH (s)-[:EXTENDS]->(t) WITH coalesce(t, s) AS a MATCH (a)<-[:DEFINES]-(f) RETURN a.id, f.id
MATCH (s:Symbol) OPTIONAL MATCH (s)-[:EXTENDS]->(t) RETURN s.id, t:Symbol AS a, labels(t), t = s AS b, t.name, t IS NOT NULL AS c
MATCH (s:Symbol) OPTIONAL MATCH (s)-[:EXTENDS]->(t) WITH s, t WHERE NOT t:File RETURN s.id
MATCH (s:Symbol) OPTIONAL MATCH (s)-[r:EXTENDS]->(t) RETURN s.id, type(r), r.line, r IS NULL AS x
MATCH (s:Symbol) OPTIONAL MATCH p = (s)-[:EXTENDS*1..2]->(t) RETURN s.id, length(p), p IS NULL AS x
MATCH (s:Symbol) OPTIONAL MATCH (s)-[:EXTENDS]->(t) RETURN s.id, EXISTS { MATCH (t)-[:CALLS]->() } AS x
MATCH (s:Symbol) OPTIONAL MATCH (s)-[:EXTENDS]->(t), (t)-[:CALLS]->(u) RETURN s.id, t.id, u.id
MATCH ()-[r:CALLS]->() WITH collect(r) AS found UNWIND found AS q MATCH (a)-[q]->(b) RETURN a.id, b.id, type(q), q.line
MATCH ()-[r:CALLS]->() WITH r AS q RETURN type(q), q.line, startNode(q).id
MATCH (a)-[r:CALLS]->(b) WITH DISTINCT r RETURN count(*)
MATCH (a)-[r:CALLS]->(b) WITH r, count(*) AS n RETURN r.line, n
MATCH (a)-[r:CALLS]->(b), (c)-[q:CALLS]->(d) WHERE id(r) < id(q) RETURN count(*)
MATCH (a:Symbol)-[r:CALLS|DEFINES]-(b) RETURN type(r), count(DISTINCT b), count(b.name)
MATCH (a:Symbol)-->(b) RETURN count(*)
MATCH (a:Symbol)--(b) RETURN count(*)
MATCH (a:Symbol)-[:CALLS*0]->(b) RETURN count(*)
MATCH (a:Symbol)-[:CALLS*0..]->(b) RETURN DISTINCT a.id, b.id
MATCH (a:Symbol)-[:CALLS*1..4]-(b) RETURN DISTINCT a.id, b.id
MATCH (a:Symbol)-[:CALLS*1..30]->(b) RETURN DISTINCT a.id, b.id
MATCH (a:Symbol)-[:CALLS*3..30]->(b) RETURN DISTINCT a.id, b.id
MATCH (a:Symbol)-[:CALLS*1..4]->(b) RETURN DISTINCT a.id, count(*)
MATCH (a:Symbol)-[:CALLS*1..4]->(b) WITH a, collect(DISTINCT b.id) AS x RETURN a.id, size(x)
MATCH (a:Symbol)-[:CALLS*1..4]->(b)-[:CALLS]->(c) RETURN DISTINCT a.id, c.id
MATCH (a:Symbol)-[:CALLS*1..4]->(b), (b)<-[:CALLS]-(c) RETURN DISTINCT a.id, c.id
MATCH (a:Symbol)-[:CALLS*1..4]->(b) WITH a, b, count(*) AS n RETURN DISTINCT a.id, n
MATCH p = (a:Symbol)-[:CALLS]->(b), q = (b)-[:CALLS*1..2]->(c) RETURN length(p), length(q), count(*)
MATCH p = (a:Symbol)-[:CALLS*1..2]->(b)-[:EXTENDS*0..1]->(c) RETURN length(p), size(nodes(p)), count(*)
MATCH p = (a:Symbol)-[:CALLS*1..2]->(b) WITH p, a WHERE length(p) > 1 RETURN a.id, last(nodes(p)).id, nodes(p)[1].id
MATCH p = (a:Symbol)-[:CALLS*1..2]->(b) RETURN count(DISTINCT p), count(p)
MATCH p = shortestPath((a:Symbol)-[:CALLS*]->(b:File)) RETURN a.id, b.id, length(p)
MATCH p = shortestPath((a:File)-[:IMPORTS*..2]->(b:Library)) RETURN a.id, b.id, length(p)
MATCH p = shortestPath((a:File)-[:IMPORTS*1..9]->(b:Library)) WHERE a.test RETURN a.id, b.id, length(p)
MATCH (a:File), (b:Library) OPTIONAL MATCH p = shortestPath((a)-[:IMPORTS*1..9]->(b)) RETURN a.id, b.id, length(p)
MATCH (s:Symbol {name: 'run'})-[:CALLS]->(t {kind: s.kind}) RETURN s.id, t.id
MATCH (s:Symbol), (t:Symbol {name: s.name}) RETURN s.id, t.id
MATCH (s:Symbol) MATCH (t:Symbol {signature: s.signature}) RETURN s.id, t.id
MATCH (s:Symbol) MATCH (t:Symbol {line: s.line + 1}) RETURN s.id, t.id
MATCH (s:Symbol) MATCH (t:Symbol) WHERE t.signature = s.signature RETURN s.id, t.id
MATCH (s:Symbol) MATCH ()-[r:CALLS {line: s.line}]->() RETURN s.id
MATCH (s:Symbol {signature: null}) RETURN s.id
MATCH (s:Symbol) WHERE s.signature = null RETURN s.id
MATCH (s:Symbol) WHERE s.line = 9.0 OR s.line IN [5.0, 2] RETURN s.id
MATCH (s:Symbol) WHERE NOT s.signature =~ 'def.*b.' RETURN s.id
MATCH (s:Symbol) WHERE s.name =~ s.name RETURN s.id
MATCH (s:Symbol) WHERE s.name =~ 'r' + '.*' RETURN s.id
MATCH (s:Symbol) WHERE s.path =~ '.*\\/m[0-9]\\.py' RETURN s.id
MATCH (s:Symbol) WHERE s.path =~ '.*\.py' RETURN s.id
MATCH (s:Symbol) WHERE s.name =~ '\w+' RETURN s.id
MATCH (s:Symbol) WHERE s.name =~ 'get_[\\w]+|\\W+' RETURN s.id
MATCH (s:Symbol) WHERE s.name > 'l' AND s.name <= 'run' RETURN s.id
MATCH (s:Symbol) WHERE s.used = s.exported RETURN s.id
MATCH (s:Symbol) WHERE (s.line > 9) = s.exported RETURN s.id
MATCH (s:Symbol) WHERE NOT s.used = true RETURN s.id
MATCH (s:Symbol) WHERE s.used IS NOT NULL AND NOT s.line + 1 > 9 RETURN s.id
MATCH (s:Symbol) WHERE (s.end_line - s.line) * 2 > 50 RETURN s.id
MATCH (s:Symbol) WHERE (s.end_line)-(s.line) > 50 RETURN s.id
MATCH (s:Symbol) WHERE s.end_line-1>50 AND s.line<-1+20 RETURN s.id
MATCH (s:Symbol) WHERE s.name + 'x' STARTS WITH 'r' + 'u' RETURN s.id
MATCH (s:Symbol) WHERE CASE WHEN s.used THEN s.exported ELSE false END RETURN s.id
MATCH (s:Symbol) WHERE coalesce(s.signature, '') = '' RETURN s.id
MATCH (s:Symbol) WHERE s.name STARTS WITH '' RETURN s.id
MATCH (s:Symbol) WHERE s.id IN ['m4.py::save1', 'm4.py::save1'] OR s.id = 'm4.py::save1' RETURN s.id
MATCH (s) WHERE s.id IN ['web', 'web', 'ext:yaml'] RETURN s.id
MATCH (s:Symbol) RETURN s['name'], s.line * 1.0 / 3, 2 ^ 3 ^ 2, -2 ^ 2, 7 % -3, -7 % 3, 7.5 % 2, 1 - 2 - 3, 8 / 2 / 2, .5
MATCH (s:Symbol) RETURN toString(s.line / 3.0), 'a' + 1.0, 'a' + s.used
MATCH (s:Symbol) RETURN min([s.line, 1]), max([s.name, s.id])
MATCH (s:Symbol) RETURN s.kind, size(collect(s.signature)), size(collect(DISTINCT [s.name, s.used])), count(DISTINCT {a: s.name})
MATCH (s:Symbol) WHERE s.line > 999 RETURN sum(s.line), avg(s.line), count(*) + 1, size(collect(s)), min(s.id)
MATCH (s:Symbol) WHERE s.line > 999 WITH count(*) AS n MATCH (p:Package) RETURN p.id, n
MATCH (s:Symbol) WHERE s.line > 999 WITH s MATCH (p:Package) RETURN p.id
MATCH (s:Symbol) WHERE s.line > 999 OPTIONAL MATCH (p:Package) RETURN p.id
MATCH (s:Symbol) WHERE s.line > 999 UNWIND [1] AS n RETURN n
MATCH (s:Symbol) WHERE s.line > 999 RETURN *
MATCH (s:Symbol) WHERE s.line > 999 RETURN 1 AS x, count(*)
UNWIND [] AS x MATCH (p:Package) RETURN p.id
UNWIND null AS x RETURN x
WITH 'web' AS x WHERE x = 'a' MATCH (p:Package) RETURN p.id
WITH ['web', 'core'] AS ids MATCH (p:Package) WHERE p.id IN ids RETURN p.id
WITH {a: {b: [1, 2]}} AS m RETURN m.a.b[0], m['a'], keys(m)
WITH '[1, 2]' AS s RETURN size(s), s + 'x', reverse(s)
MATCH (s:Symbol) RETURN size('[' + s.name + ']'), reverse('[a]'), 'a' IN ['[a]']
MATCH (f:File) RETURN f.id AS id ORDER BY id LIMIT 1 UNION MATCH (p:Package) RETURN p.id AS id LIMIT 9
RETURN [1, 2] = [1, 2], [1] < [2], [1, null] = [1, 2], 'a' < 1, 'a' = 1, true > false, null IN [], single(x IN [1] WHERE x = 1), [1][5], 'a' || 'b'
MATCH (S:Symbol), (s:Package) RETURN S.id, s.id
MATCH (s:Symbol) WHERE s.used = 'true' RETURN s.id
MATCH (s:Symbol) MATCH (f:File)-[:DEFINES]->(s) WHERE f.test RETURN count(*)
MATCH (s:Symbol), (f:File) WHERE f.id = s.path AND f.test RETURN count(*)
MATCH (f:File)-[:DEFINES]->(a:Symbol)-[:CALLS]->(b:Symbol), (g:File)-[:DEFINES]->(b) WHERE g.test AND NOT f.test RETURN count(*)
MATCH (a:Symbol), (b:Symbol) WHERE a.name = b.name AND a.id < b.id AND a.kind='class' AND b.kind='class' RETURN count(*)
MATCH (s:Symbol) WHERE EXISTS { MATCH (f:File)-[:DEFINES]->(:Symbol)-[:CALLS]->(s) WHERE f.test } RETURN count(s)
MATCH (s:Symbol) MATCH (f:File)-[:DEFINES]->(s)-[:CALLS]->(t) RETURN count(f)
MATCH (a:Symbol) WHERE a.kind='class' AND EXISTS { MATCH (b:Symbol) WHERE a.name = b.name AND a.id < b.id } RETURN count(*)
MATCH (a:Symbol)-[:EXTENDS]->(b), (b)<-[:EXTENDS]-(c:File) RETURN count(*)
MATCH (s:Symbol) WHERE EXISTS { MATCH (s)-[:CALLS]->(t), (f:File)-[:DEFINES]->(t) WHERE f.test } RETURN count(s)
MATCH (s:Symbol) WHERE COUNT { (s)-[:CALLS]->(t), (f:File)-[:DEFINES]->(t) WHERE f.test } > 1 RETURN count(s)
MATCH (s:Symbol) OPTIONAL MATCH (s)-[:CALLS]->(t), (t)<-[:DEFINES]-(f:File) RETURN count(s)
MATCH (s:Symbol) WITH collect(s) AS l UNWIND l AS s MATCH (f:File)-[:DEFINES]->(s) RETURN count(s)
MATCH (f:File)-[:DEFINES]->(a:Symbol)-[:CALLS]->(b:Symbol), (g:File)-[:DEFINES]->(b) WHERE f.id = g.id RETURN count(*)
MATCH (s:Symbol) WITH s AS t MATCH (f:File)-[:DEFINES]->(t) RETURN count(t)
MATCH (s:Symbol) WHERE EXISTS { MATCH (s)-[:CALLS]->(t) MATCH (u:Symbol) WHERE u.name = t.name AND u <> t } RETURN s.id
MATCH (s:Symbol) WHERE EXISTS { MATCH (s)-[:CALLS]->(t) MATCH (u:Symbol {name: t.name}) WHERE u <> t } RETURN s.id
MATCH (s:Symbol) WITH s.id AS id, {n: s.name} AS m RETURN id, COUNT { MATCH (u:Symbol) WHERE u.name = m.n } AS n
MATCH ()-[r:CALLS]->() RETURN r.line, COUNT { MATCH (u:Symbol) WHERE u.line = r.line } AS n
MATCH (s:Symbol) WITH collect(s) AS l RETURN size([x IN l WHERE COUNT { MATCH (u:Symbol) WHERE u.name = x.name } > 2]) AS n
MATCH (s:Symbol) WITH collect(s) AS l RETURN size([x IN l WHERE (x)-[:CALLS]->()-[:CALLS]->()]) AS n
MATCH (s:Symbol) WITH collect(s) AS l UNWIND l AS x RETURN x.id, COUNT { MATCH (u:Symbol) WHERE u.name = x.name } AS n
MATCH (s:Symbol), (f:File) RETURN s.id, f.id, COUNT { MATCH (f)-[:DEFINES]->(u) WHERE f.id = s.path } AS n
MATCH (s:Symbol) RETURN s.id, size([(u)-[:CALLS]->(s) WHERE u.name = s.name | u.id]) AS n, size([(s)-->()<--(v) | v.id]) AS m
MATCH (s:Symbol) WHERE (s)-[:CALLS]->({kind: s.kind}) RETURN s.id
MATCH (s:Symbol) WHERE exists((s)-[:CALLS]->()<-[:CALLS]-()) RETURN s.id
MATCH (a:Symbol)-->(b), (c)-->(b) RETURN count(*)
MATCH (a:Symbol)-[:CALLS]->(b), (c)-[:CALLS]->(b) RETURN * ORDER BY a.id, b.id, c.id
MATCH (a:Symbol)-[:CALLS]->(b), (f:File)-[:DEFINES]->(b) WHERE f.test OR a.used WITH DISTINCT * RETURN count(*)
MATCH (a:Symbol) MATCH (b)-[r:CALLS*1..2]->(a) RETURN a.id, b.id, [x IN r | x.line]
MATCH (a:Symbol) MATCH p = (b)-[:CALLS*1..2]->(a) RETURN [x IN nodes(p) | x.id]
MATCH (a:Symbol)-[r:CALLS]->(b) MATCH (c)-[r]->(d), (d)-[:CALLS]->(e) RETURN count(*)
MATCH (s:Symbol) WITH s.kind AS kind, count(*) AS count WHERE count > 1 RETURN kind, count ORDER BY count DESC, kind
MATCH (s:Symbol) RETURN s.kind, count(*) + 1 AS n, 'x' AS k ORDER BY s.kind DESC
MATCH (s:Symbol) RETURN DISTINCT toUpper(s.kind) AS k, count(*) * 2 AS n ORDER BY toUpper(s.kind)
MATCH (s:Symbol) WITH s.path AS path, 100 * sum(CASE WHEN s.used THEN 1 ELSE 0 END) / count(*) AS share WHERE share < 80 RETURN path, share
MATCH (f:File)-[:DEFINES]->(s) WITH f AS file, count(s) + 0 AS n MATCH (p:Package)-[:HOLDS]->(file) RETURN p.id, n
MATCH (f:File)-[:DEFINES]->(s) RETURN f.id AS subject, size(collect(s.id) + ['x']) AS related UNION ALL RETURN 'a' AS subject, 1 AS related
MATCH (s:Symbol) RETURN s.name, toUpper(s.name) ORDER BY toUpper(s.name), s.id
MATCH (s:Symbol) RETURN DISTINCT s.name, s.line / 10 ORDER BY s.line / 10, s.name
MATCH (s:Symbol) WHERE s.name IN ['run'] RETURN s ORDER BY s.id
MATCH (s:Symbol) WHERE s.line >= 3 AND s.line < 20 AND s.name STARTS WITH '_' RETURN s.id
MATCH (a:Symbol), (b:Symbol) WHERE a.line = b.end_line RETURN a.id, b.id
MATCH (a:Package), (b:Layer) WHERE a.id = b.id RETURN a.id
MATCH (a:Package), (b) WHERE a.id = b.id RETURN labels(b)
MATCH (a:Symbol), (b) WHERE a.path = b.path RETURN labels(b), count(*)
MATCH (a:Symbol), (b:File|Symbol) WHERE a.path = b.path RETURN labels(b), count(*)
MATCH (a)-[r:CALLS]->(b) WHERE r.confidence = 'exact' OR a.used RETURN count(*)
MATCH (a)-[r:CALLS|IMPORTS]->(b) WHERE NOT r.deferred RETURN count(*)
MATCH (a)-[r:CALLS|IMPORTS]->(b) WHERE r.confidence <> 'exact' RETURN count(*)
MATCH (a:Symbol)-[:CALLS]->(b) WHERE b.used WITH a LIMIT 999 RETURN count(*)
RETURN 'a\bb\fc\td' = 'a' + '\u0008b\u000Cc\u0009d', toBoolean('true'), toInteger('3'), toInteger('x'), abs(-1), toString(1.5), coalesce(null, 1)
RETURN ltrim(' a'), rtrim('a '), lower('A'), upper('a'), log(2), log10(10), exp(1), pi(), round(2.5), split('a', ''), range(3, 1, -1), left('é', 5), substring('abc', 1)
MATCH (over:File) WITH over, 1 AS partition WHERE over.test RETURN over.id, partition
MATCH ()-[r:CALLS]->() MATCH (u:Symbol {line: r.line}) RETURN u.id
MATCH ()-[r:CALLS]->() MATCH (u:Symbol) WHERE u.line = r.line RETURN u.id
MATCH ()-[r:CALLS]->() OPTIONAL MATCH (u:Symbol) WHERE u.line = r.line RETURN u.id
MATCH ()-[r:CALLS]->() WITH r AS q MATCH (u:Symbol {line: q.line}) RETURN u.id
MATCH ()-[r:CALLS]->() WITH r AS q RETURN COUNT { MATCH (u:Symbol) WHERE u.line = q.line } AS n
MATCH ()-[r:CALLS]->() WITH collect(r) AS l UNWIND l AS q RETURN COUNT { MATCH (u:Symbol {line: q.line}) } AS n
MATCH (a:Symbol)-[r:CALLS]->(), ()-[q:CALLS {line: r.line}]->() RETURN a.id
MATCH (a:Symbol)-[r:CALLS]->() MATCH ()-[q:CALLS]->() WHERE q.line = r.line RETURN a.id
MATCH (a:Symbol) WITH a.name AS n, a.line AS l RETURN n, COUNT { MATCH (u:Symbol {name: n}) } AS x, COUNT { ()-[:CALLS {line: l}]->() } AS y
MATCH (a:Symbol) RETURN a.id, COUNT { MATCH (u:Symbol {name: toLower(a.name)}) } AS x, COUNT { ()-[:CALLS {line: a.line}]->() } AS y
MATCH (a:Symbol) OPTIONAL MATCH (a)-[:EXTENDS]->(b) RETURN a.id, COUNT { MATCH (u:Symbol) WHERE u.signature = b.signature } AS x
MATCH (a:Symbol) MATCH (b)-[:CALLS*1..2 {line: a.line}]->(c) RETURN count(*)
MATCH (b)-[r:CALLS*1..2]->(a:Symbol {name: 'Cart'}) RETURN a.id, b.id, [x IN r | x.line]
MATCH (b)<-[r:CALLS*2]-(a:Symbol) RETURN a.id, b.id, [x IN r | x.line]
MATCH (a:Symbol) OPTIONAL MATCH (b)-[r:CALLS*2]->(a) RETURN a.id, b.id, r[0].line
MATCH (a:Symbol) WHERE EXISTS { MATCH (b)-[r:CALLS*2]->(a) WHERE r[0].line > r[1].line } RETURN a.id
MATCH p = (b)-[r:CALLS*1..2]->(a:Symbol {name: 'Cart'}) RETURN [x IN nodes(p) | x.id], [x IN r | x.line], [x IN relationships(p) | x.line]
MATCH (a:Symbol) MATCH p = (b)-[r:CALLS*1..2]->(a) RETURN [x IN nodes(p) | x.id], [x IN r | x.line]
MATCH (a:Symbol) MATCH p = (f:File)-[:DEFINES]->(b)-[:CALLS]->(a) RETURN [x IN nodes(p) | x.id]
