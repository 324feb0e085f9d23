# The packages of docs/architecture.md, from the top down. `.ci/run` fails on any finding.
layers:
  cli: [src/graphkeep/cli]
  web: [src/graphkeep/web]
  trial: [src/graphkeep/trial]
  hooks: [src/graphkeep/hooks]
  mcp: [src/graphkeep/mcp]
  api: [src/graphkeep/api]
  agents: [src/graphkeep/agents]
  context: [src/graphkeep/context]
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
  masking: [src/graphkeep/masking]
  languages: [src/graphkeep/languages]
  core: [src/graphkeep/core]
forbidden:
  - {to: cli, from: [web, trial, hooks, mcp, api, agents, context, neo4j, deep, flow, debt, render, results, shell, cypher, edit, lsp, query, index, store, link, frameworks, workspace, masking, languages, core]}
  - {to: web, from: [trial, hooks, mcp, api, agents, context, neo4j, deep, flow, debt, render, results, shell, cypher, edit, lsp, query, index, store, link, frameworks, workspace, masking, languages, core]}
  - {to: trial, from: [hooks, mcp, api, agents, context, neo4j, deep, flow, debt, render, results, shell, cypher, edit, lsp, query, index, store, link, frameworks, workspace, masking, languages, core]}
  - {to: hooks, from: [mcp, api, agents, context, neo4j, deep, flow, debt, render, results, shell, cypher, edit, lsp, query, index, store, link, frameworks, workspace, masking, languages, core]}
  - {to: mcp, from: [api, agents, context, neo4j, deep, flow, debt, render, results, shell, cypher, edit, lsp, query, index, store, link, frameworks, workspace, masking, languages, core]}
  - {to: api, from: [agents, context, neo4j, deep, flow, debt, render, results, shell, cypher, edit, lsp, query, index, store, link, frameworks, workspace, masking, languages, core]}
  - {to: agents, from: [context, neo4j, deep, flow, debt, render, results, shell, cypher, edit, lsp, query, index, store, link, frameworks, workspace, masking, languages, core]}
  - {to: context, from: [neo4j, deep, flow, debt, render, results, shell, cypher, edit, lsp, query, index, store, link, frameworks, workspace, masking, languages, core]}
  - {to: neo4j, from: [deep, flow, debt, render, results, shell, cypher, edit, lsp, query, index, store, link, frameworks, workspace, masking, languages, core]}
  - {to: deep, from: [flow, debt, render, results, shell, cypher, edit, lsp, query, index, store, link, frameworks, workspace, masking, languages, core]}
  - {to: flow, from: [debt, render, results, shell, cypher, edit, lsp, query, index, store, link, frameworks, workspace, masking, languages, core]}
  - {to: debt, from: [render, results, shell, cypher, edit, lsp, query, index, store, link, frameworks, workspace, masking, languages, core]}
  - {to: render, from: [results, shell, cypher, edit, lsp, query, index, store, link, frameworks, workspace, masking, languages, core]}
  - {to: results, from: [shell, cypher, edit, lsp, query, index, store, link, frameworks, workspace, masking, languages, core]}
  - {to: shell, from: [cypher, edit, lsp, query, index, store, link, frameworks, workspace, masking, languages, core]}
  - {to: cypher, from: [edit, lsp, query, index, store, link, frameworks, workspace, masking, languages, core]}
  - {to: edit, from: [lsp, query, index, store, link, frameworks, workspace, masking, languages, core]}
  - {to: lsp, from: [query, index, store, link, frameworks, workspace, masking, languages, core]}
  - {to: query, from: [index, store, link, frameworks, workspace, masking, languages, core]}
  - {to: index, from: [store, link, frameworks, workspace, masking, languages, core]}
  - {to: store, from: [link, frameworks, workspace, masking, languages, core]}
  - {to: link, from: [frameworks, workspace, masking, languages, core]}
  - {to: frameworks, from: [workspace, masking, languages, core]}
  - {to: workspace, from: [masking, languages, core]}
  - {to: masking, from: [languages, core]}
  - {to: languages, from: [core]}
  - {to: "ext:sqlite3", from: [cli, web, trial, hooks, mcp, api, agents, context, neo4j, deep, flow, debt, render, results, shell, cypher, edit, lsp, query, link, frameworks, workspace, masking, languages, core]}
exclude: [src/graphkeep/web/bundle, "prelude.*"]
