name: cg
description: Index a repository with cg, then publish its graph or review a pull request.

inputs:
  command:
    description: index, publish, review, plan or shard.
    default: index
  path:
    description: The repository's folder.
    default: .
  registry:
    description: HOST/NAME. Graphs go to NAME/graph, and the cache of units to NAME/cache.
  username:
    description: For the registry. With no password, Docker's logins are used.
  password:
    description: For the registry.
  cache:
    description: A folder or an oci:// address for the cache of units, in place of NAME/cache.
  cache-read-only:
    description: Never write to the shared cache. By default only a push, a schedule or a manual run writes.
    default: ${{ !contains(fromJSON('["push", "schedule", "workflow_dispatch"]'), github.event_name) }}
  runtime:
    description: auto, container, host or none.
    default: auto
  strict:
    description: Fail if an indexer fails or skips files.
    default: "false"
  fetch-env:
    description: Names of variables for the step that downloads dependencies, one on each line.
  fetch-secret:
    description: Files for that step's home folder, as FILE or NAME=FILE, one on each line.
  coverage:
    description: Coverage files of this commit, or folders of them, one on each line.
  base:
    description: For review, the commit that the change starts from. By default, what the pull request is merged into.
  users:
    description: For review, the graphs of other repositories whose broken lines it lists, one on each line.
  shards:
    description: For plan, the most shards to make.
    default: "4"
  shard:
    description: For shard, I/N.

outputs:
  artifact:
    description: The path of graph.db.zst, after index, publish or review.
    value: ${{ steps.cg.outputs.artifact }}
  matrix:
    description: The shards as a job's matrix, after plan.
    value: ${{ steps.cg.outputs.matrix }}

runs:
  using: composite
  steps:
    # Inputs reach the script as variables, so that none can become shell text.
    - id: cg
      shell: bash
      working-directory: ${{ inputs.path }}
      run: bash "$GITHUB_ACTION_PATH/run"
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_REGISTRY: ${{ inputs.registry }}
        INPUT_USERNAME: ${{ inputs.username }}
        INPUT_PASSWORD: ${{ inputs.password }}
        INPUT_CACHE: ${{ inputs.cache }}
        INPUT_CACHE_READ_ONLY: ${{ inputs.cache-read-only }}
        INPUT_RUNTIME: ${{ inputs.runtime }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_FETCH_ENV: ${{ inputs.fetch-env }}
        INPUT_FETCH_SECRET: ${{ inputs.fetch-secret }}
        INPUT_COVERAGE: ${{ inputs.coverage }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_USERS: ${{ inputs.users }}
        INPUT_SHARDS: ${{ inputs.shards }}
        INPUT_SHARD: ${{ inputs.shard }}
        EVENT_BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
        EVENT_HEAD: ${{ github.event.pull_request.head.sha }}
