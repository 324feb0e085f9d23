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
  history: [src/graphkeep/history]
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
  worktree: [src/graphkeep/worktree]
  documents: [src/graphkeep/documents]
  masking: [src/graphkeep/masking]
  languages: [src/graphkeep/languages]
  core: [src/graphkeep/core]
forbidden:
  # No tier imports one above it.
  - {to: &front_ends [cli, web, trial, hooks, mcp], from: &services [api, agents, context, neo4j, deep, flow]}
  - {to: *front_ends, from: &answers [debt, history, render, results, shell, cypher, edit]}
  - {to: *front_ends, from: &graph [lsp, query, index, store, link]}
  - {to: *front_ends, from: &files [frameworks, workspace, worktree, documents, masking, languages, core]}
  - {to: *services, from: *answers}
  - {to: *services, from: *graph}
  - {to: *services, from: *files}
  - {to: *answers, from: *graph}
  - {to: *answers, from: *files}
  - {to: *graph, from: *files}
  # Nor does a package within its tier.
  - {to: cli, from: [web, trial, hooks, mcp]}
  - {to: web, from: [trial, hooks, mcp]}
  - {to: trial, from: [hooks, mcp]}
  - {to: hooks, from: [mcp]}
  - {to: api, from: [agents, context, neo4j, deep, flow]}
  - {to: agents, from: [context, neo4j, deep, flow]}
  - {to: context, from: [neo4j, deep, flow]}
  - {to: neo4j, from: [deep, flow]}
  - {to: deep, from: [flow]}
  - {to: debt, from: [history, render, results, shell, cypher, edit]}
  - {to: history, from: [render, results, shell, cypher, edit]}
  - {to: render, from: [results, shell, cypher, edit]}
  - {to: results, from: [shell, cypher, edit]}
  - {to: shell, from: [cypher, edit]}
  - {to: cypher, from: [edit]}
  - {to: lsp, from: [query, index, store, link]}
  - {to: query, from: [index, store, link]}
  - {to: index, from: [store, link]}
  - {to: store, from: [link]}
  - {to: frameworks, from: [workspace, worktree, documents, masking, languages, core]}
  - {to: workspace, from: [worktree, documents, masking, languages, core]}
  - {to: worktree, from: [documents, masking, languages, core]}
  - {to: documents, from: [masking, languages, core]}
  - {to: masking, from: [languages, core]}
  - {to: languages, from: [core]}
  # SQL is for store and index.
  - {to: "ext:sqlite3", from: *front_ends}
  - {to: "ext:sqlite3", from: *services}
  - {to: "ext:sqlite3", from: *answers}
  - {to: "ext:sqlite3", from: [lsp, query, link]}
  - {to: "ext:sqlite3", from: *files}
exclude: [src/graphkeep/web/bundle, "prelude.*", "src/graphkeep/languages/*/libraries"]
