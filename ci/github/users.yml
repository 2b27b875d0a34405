# For a library: as review.yml, and lists the lines of other repositories that a pull
# request breaks. Each of them publishes its graph. See docs/ci.md for what to fill in.
name: Review with the library's users

on: pull_request

permissions:
  contents: read
  packages: read

jobs:
  users:
    # A fork's pull request gets no variables. The summary quotes the users' code.
    if: vars.CG_REGISTRY != ''
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
          fetch-depth: 2 # the merge commit and its parents
      - uses: your-org/codegraph/ci/action@main
        with:
          command: review
          cache-read-only: true
          registry: ${{ vars.CG_REGISTRY }}/${{ github.repository }}
          username: ${{ github.actor }}
          password: ${{ secrets.GITHUB_TOKEN }}
          users: |
            oci://${{ vars.CG_REGISTRY }}/your-org/billing/graph
