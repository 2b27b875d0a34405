# Every key of the first release. Later ones must still read it, so it never changes.
$schema: cg.schema.json
include: [src, "*.md"]
exclude: src/old
output: graph.db.zst
max_file_size: 4MB
platform: darwin/arm64
tags: [sqlite]
fetch: false
timeout: 10m
units:
  - root: src/*
    language: go
    skip: true
    tags: integration
    fetch: true
    timeout: 90s
indexers:
  - name: csharp
    root: src/backend
    files: "*.cs"
    inputs: ["*.csproj"]
    image: registry.example/team/scip-dotnet:1
    fetch: dotnet restore
    command: [scip-dotnet, index]
    output: out/index.scip
boundaries:
  - from: src/store
    except: src/store/wire.go
    deny: [src/web]
    allow: src/web/types.go
    tests: true
    reason: storage knows nothing of HTTP
