# Commands that run after the agent's edits and before it stops. Failures go back to the agent.
# After a change here, run `graphkeep trust`.
version: 1
max_blocks: 5

nodes:
  work:
    step: Go on with the task, and fix what the checks report. They run again when you finish.
    until: stop
    next: checks

  checks:
    parallel: [$names]
    next:
      - end
      - {on: [failed, broken], to: work, max: 5}
      - {on: [failed, broken], to: end}

  # A command runs when a changed file matches `files`. {files} stands for those that do.
$commands
