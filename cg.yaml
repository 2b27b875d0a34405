# `cg query quality --check` holds the code to these, in ci/lint.
boundaries:
  - from: artifact
    deny: [indexer, serve, cmd]
    reason: the format stands alone
  - from: internal
    deny: [artifact, indexer, serve, cmd]
    reason: what both sides share depends on neither
  - from: indexer
    deny: [serve, cmd]
    reason: indexing needs no reader
  - from: [serve, cmd/cg-serve, cmd/internal/read, cmd/internal/cli]
    deny:
      - indexer
      - toolchains
      - artifact/remote
      - cmd/internal/build
      - internal/external
      - ext:github.com/smacker/go-tree-sitter
      - ext:os/exec
    reason: serving only reads
  - from: [internal/graph/*.go, internal/graph/versions]
    deny: [internal, ext:os, ext:net]
    allow: [internal/graph/*.go, internal/graph/dataflow, internal/graph/versions, internal/language/*.go]
    reason: the model does no I/O
