# Publishes the graph of the default branch, and reviews merge requests. Include
# it, and set CG_IMAGE to the Dockerfile's target "cg". To spread the work, add:
#
#   cg-shard:
#     extends: .cg-shard
#     parallel: 4
#
# To list the tests that really ran each function, let a job of an earlier stage keep
# coverage files as artifacts, and set CG_COVERAGE to that file or folder.

.cg:
  image: $CG_IMAGE
  stage: test
  variables:
    CG_CACHE: oci://$CI_REGISTRY_IMAGE/cache
    CG_RUNTIME: host # the image has the toolchains, and no container engine
  before_script:
    - |
      DOCKER_CONFIG=$(mktemp -d)
      export DOCKER_CONFIG
      trap 'rm -rf "$DOCKER_CONFIG"' EXIT
      printf '{"auths": {"%s": {"auth": "%s"}}}\n' "$CI_REGISTRY" \
        "$(printf '%s:%s' "$CI_REGISTRY_USER" "$CI_REGISTRY_PASSWORD" | base64 | tr -d '\n')" >"$DOCKER_CONFIG/config.json"

.cg-default-branch:
  extends: .cg
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH

.cg-shard:
  extends: .cg-default-branch
  stage: build
  allow_failure: true # cg-publish indexes whatever a shard left out
  script:
    - cg index --runtime "$CG_RUNTIME" --cache "$CG_CACHE" --shard "${CI_NODE_INDEX:-1}/$CI_NODE_TOTAL"

cg-publish:
  extends: .cg-default-branch
  script:
    - cg index --runtime "$CG_RUNTIME" --cache "$CG_CACHE" ${CG_COVERAGE:+"--coverage=$CG_COVERAGE"}
    - cg push "oci://$CI_REGISTRY_IMAGE/graph"

# Sets base to the commit that a merge request starts from. In a merged results
# pipeline or a merge train, HEAD holds other people's changes too.
.cg-base:
  script:
    - |
      base=${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}
      if [ "${CI_MERGE_REQUEST_EVENT_TYPE:-detached}" != detached ] && git rev-parse --quiet --verify HEAD^2 >/dev/null; then
        base=HEAD^1
      fi

cg-review:
  extends: .cg
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
  script:
    - cg index --runtime "$CG_RUNTIME" --cache "$CG_CACHE" --cache-read-only ${CG_COVERAGE:+"--coverage=$CG_COVERAGE"}
    - mkdir -p .cg
    - !reference [.cg-base, script]
    - git diff --no-ext-diff "$base" HEAD >.cg/change.diff
    - cg query review --diff .cg/change.diff --format markdown >.cg/review.md
    - mv .cg/review.md cg-review.md
    - cat cg-review.md
  artifacts:
    expose_as: cg review
    paths: [cg-review.md]
