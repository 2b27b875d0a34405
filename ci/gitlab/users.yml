# For a library: lists the lines of other projects that a merge request breaks. Include it
# after cg.yml, and set CG_USERS to the graphs that those publish, divided by spaces:
#
#   CG_USERS: oci://$CI_REGISTRY/team/billing/graph oci://$CI_REGISTRY/team/shop/graph
#
# Each must let this project's job token read its registry. The report quotes their code.

cg-users:
  extends: cg-review
  script:
    - !reference [.cg-base, script]
    - set -f; set --; for graph in ${CG_USERS:?names no graph}; do set -- "$@" "--with=$graph"; done
    - cg pull "$@" || echo "The report names the graphs that are missing."
    # Only the graph from before the change has what was removed.
    - before=$(mktemp -d)
    - git worktree add --quiet --detach "$before/$CI_PROJECT_NAME" "$base"
    - cg index "$before/$CI_PROJECT_NAME" --runtime "$CG_RUNTIME" --cache "$CG_CACHE" --cache-read-only --output "$before/base.db.zst"
    - git worktree remove --force "$before/$CI_PROJECT_NAME"
    - cg index --runtime "$CG_RUNTIME" --cache "$CG_CACHE" --cache-read-only
    - cg query review --base "$before/base.db.zst" "$@" --format markdown --budget 100000 >"$before/users.md"
    - mv "$before/users.md" cg-users.md
    - cat cg-users.md
  artifacts:
    expose_as: cg users
    paths: [cg-users.md]
