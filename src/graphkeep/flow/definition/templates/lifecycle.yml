# From a plan to a commit, with the gates that only you open. `graphkeep flow show` draws it.
# After a change here, run `graphkeep trust`.
version: 1

# Work this small begins no run.
trivial: {files_under: 2, lines_under: 4}
human_only: [git commit, git push]

# A second reviewer: any command that reads a request on stdin and prints its answer. Without one, the agent's
# own review stands alone.
# reviewer: codex exec --sandbox read-only -

state:
  ticket: ""
  design: false
  write_up: false

nodes:
  plan:
    step: >-
      Read the code and plan the change. Under a heading "Files", name each file that you will change, tests included,
      by its path. When you go on, add --set ticket=KEY if the user gave a ticket, --set design=true if the change
      needs a design document, and --set write_up=true if the user wants a write-up.
    needs: plan
    sets: [ticket, design, write_up]
    next: review-plan

  review-plan:
    review: plan
    focus: Look for missed cases, missing tests and simpler ways.
    timeout: 240
    next:
      - approve-plan
      - {on: rejected, to: plan}

  approve-plan:
    human: Is this the right plan?
    approves: plan
    next:
      - ticket
      - {on: rejected, to: plan}

  ticket:
    step: Open a ticket for this work, and give its key. Where there is no tracker, give "none".
    skip_if: {state: ticket}
    needs: ticket
    next: design

  design:
    step: Write the design document under docs/design/.
    skip_if: {state: {design: false}}
    writes: ["docs/design/**"]
    next: approve-change

  approve-change:
    human: May the agent edit files now?
    opens: edits
    next:
      - implement
      - {on: rejected, to: plan}

  implement:
    step: Make the change as planned, with its regression tests. Changing the plan takes back its approval.
    next: tests

$tests

$coverage

  fix:
    step: Fix what failed. For lines that no test ran, add tests.
    next:
      - tests
      - {on: failed, to: hand-over}

  hand-over:
    human: A check cannot be built or does not pass. Go on without it?
    next:
      - review-change
      - {on: rejected, to: implement}

  debt:
    debt: warn
    timeout: 240
    next:
      - review-change
      - {on: failed, to: fix, max: 3}
      - {on: [failed, broken], to: hand-over}

  review-change:
    review: changes
    focus: Look for bugs, and for anything that the plan did not ask for.
    timeout: 240
    skip_if: $as_planned
    opens: git add
    next:
      - git-add
      - {on: rejected, to: implement}

  # This is `git add` for the run's files, and also takes one that git has already been told is gone.
  git-add:
    command: git update-index --add --remove -- {paths}
    timeout: 60
    next: commit

  commit:
    human: The change is staged, and the commit is yours.
    approves: commit
    next:
      - write-up
      - {on: rejected, to: implement}

  write-up:
    step: Write up what changed and why, for the ticket or the pull request.
    skip_if: {state: {write_up: false}}
    writes: ["*.md"]
    next: end
