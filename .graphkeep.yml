# The packages of docs/architecture.md, from the top down. `.ci/run` fails on any finding.
layers:
  cli: [src/graphkeep/cli]
  web: [src/graphkeep/web]
  trial: [src/graphkeep/trial]
  api: [src/graphkeep/api]
  agents: [src/graphkeep/agents]
  neo4j: [src/graphkeep/neo4j]
  deep: [src/graphkeep/deep]
  flow: [src/graphkeep/flow]
  debt: [src/graphkeep/debt]
  render: [src/graphkeep/render]
  results: [src/graphkeep/results]
  shell: [src/graphkeep/shell]
  cypher: [src/graphkeep/cypher]
  edit: [src/graphkeep/edit]
  lsp: [src/graphkeep/lsp]
  query: [src/graphkeep/query]
  index: [src/graphkeep/index]
  store: [src/graphkeep/store]
  link: [src/graphkeep/link]
  frameworks: [src/graphkeep/frameworks]
  workspace: [src/graphkeep/workspace]
  languages: [src/graphkeep/languages]
  masking: [src/graphkeep/masking]
  core: [src/graphkeep/core]
forbidden:
  - {to: cli, from: [web, trial, api, agents, neo4j, deep, flow, debt, render, results, shell, cypher, edit, lsp, query, index, store, link, frameworks, workspace, languages, masking, core]}
  - {to: web, from: [trial, api, agents, neo4j, deep, flow, debt, render, results, shell, cypher, edit, lsp, query, index, store, link, frameworks, workspace, languages, masking, core]}
  - {to: trial, from: [api, agents, neo4j, deep, flow, debt, render, results, shell, cypher, edit, lsp, query, index, store, link, frameworks, workspace, languages, masking, core]}
  - {to: api, from: [agents, neo4j, deep, flow, debt, render, results, shell, cypher, edit, lsp, query, index, store, link, frameworks, workspace, languages, masking, core]}
  - {to: agents, from: [neo4j, deep, flow, debt, render, results, shell, cypher, edit, lsp, query, index, store, link, frameworks, workspace, languages, masking, core]}
  - {to: neo4j, from: [deep, flow, debt, render, results, shell, cypher, edit, lsp, query, index, store, link, frameworks, workspace, languages, masking, core]}
  - {to: deep, from: [flow, debt, render, results, shell, cypher, edit, lsp, query, index, store, link, frameworks, workspace, languages, masking, core]}
  - {to: flow, from: [debt, render, results, shell, cypher, edit, lsp, query, index, store, link, frameworks, workspace, languages, masking, core]}
  - {to: debt, from: [render, results, shell, cypher, edit, lsp, query, index, store, link, frameworks, workspace, languages, masking, core]}
  - {to: render, from: [results, shell, cypher, edit, lsp, query, index, store, link, frameworks, workspace, languages, masking, core]}
  - {to: results, from: [shell, cypher, edit, lsp, query, index, store, link, frameworks, workspace, languages, masking, core]}
  - {to: shell, from: [cypher, edit, lsp, query, index, store, link, frameworks, workspace, languages, masking, core]}
  - {to: cypher, from: [edit, lsp, query, index, store, link, frameworks, workspace, languages, masking, core]}
  - {to: edit, from: [lsp, query, index, store, link, frameworks, workspace, languages, masking, core]}
  - {to: lsp, from: [query, index, store, link, frameworks, workspace, languages, masking, core]}
  - {to: query, from: [index, store, link, frameworks, workspace, languages, masking, core]}
  - {to: index, from: [store, link, frameworks, workspace, languages, masking, core]}
  - {to: store, from: [link, frameworks, workspace, languages, masking, core]}
  - {to: link, from: [frameworks, workspace, languages, masking, core]}
  - {to: frameworks, from: [workspace, languages, masking, core]}
  - {to: workspace, from: [languages, masking, core]}
  - {to: languages, from: [masking, core]}
  - {to: masking, from: [core]}
  - {to: "ext:sqlite3", from: [cli, web, trial, api, agents, neo4j, deep, flow, debt, render, results, shell, cypher, edit, lsp, query, link, frameworks, workspace, languages, masking, core]}
exclude: [src/graphkeep/web/bundle, "prelude.*"]
