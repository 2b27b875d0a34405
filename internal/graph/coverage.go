package graph

// A Tier says how well a file was understood.
type Tier string

// The tiers, best first.
const (
	TierPrecise Tier = "precise" // an indexer resolved its names
	TierSyntax  Tier = "syntax"  // parsed; its names are resolved by scopes and imports
	TierText    Tier = "text"    // searchable only
	TierOmitted Tier = "omitted" // only its path is known
)

// A Status says how a unit's indexer ended.
type Status string

// The statuses of a unit.
const (
	Indexed Status = "indexed"
	Partial Status = "partial" // it ran, but left files out or calls unresolved
	Failed  Status = "failed"
	Skipped Status = "skipped" // it was not run
)

// A Cause is a fixed code for a gap in coverage. An artifact holds no log text,
// because logs differ between runs.
type Cause string

// The causes of a gap.
const (
	RuntimeNone     Cause = "runtime-none"
	NoToolchain     Cause = "no-toolchain"
	NoSwift         Cause = "no-swift"
	IndexerFailed   Cause = "indexer-failed"
	TimedOut        Cause = "timed-out"
	BadIndex        Cause = "bad-index"
	Pending         Cause = "pending"
	FileSkipped     Cause = "file-skipped"
	MissingDeps     Cause = "missing-dependencies"
	BuildExcluded   Cause = "build-excluded"
	ConfigSkipped   Cause = "config-skipped"
	Fixture         Cause = "fixture"
	Incidental      Cause = "incidental"
	NoIndexer       Cause = "no-indexer"
	Script          Cause = "script"
	SyntaxErrors    Cause = "syntax-errors"
	UnknownLanguage Cause = "unknown-language"
	TooLarge        Cause = "too-large"
	TooComplex      Cause = "too-complex"
	ParserFault     Cause = "parser-fault"
	DamagedDocument Cause = "damaged-document"
	Minified        Cause = "minified"
	LockFile        Cause = "lock-file"
	NotText         Cause = "not-text"
	Unreadable      Cause = "unreadable"
	NotCheckedOut   Cause = "not-checked-out"
	Untracked       Cause = "untracked"

	// Of what code depends on; see [Unread].
	UnresolvedImport Cause = "unresolved-import"
	BrokenManifest   Cause = "broken-manifest"
	CompileErrors    Cause = "compile-errors"

	// Of indexers other than cg's own.
	StaleIndex       Cause = "stale-index"
	OutsideRoot      Cause = "outside-root"
	UntrustedIndexer Cause = "untrusted-indexer"
)

type causeInfo struct {
	reason, remedy string
	expected       bool
}

var causes = map[Cause]causeInfo{
	RuntimeNone:     {"indexed with --runtime none", "run `cg index` with another runtime", false},
	NoToolchain:     {"no toolchain could run", "install Podman, Docker or the language's toolchain, and run `cg index`", false},
	NoSwift:         {"no Swift compiler was at hand", "run `cg toolchain build swift` or install Swift 6, and run `cg index`", true},
	IndexerFailed:   {"the indexer failed", "run `cg index` to see its message, and mend the build", false},
	TimedOut:        {"the indexer ran out of time", "raise `timeout` in cg.yaml", false},
	BadIndex:        {"the indexer's output could not be read", "run `cg index` to see why", false},
	Pending:         {"the indexer has not finished", "ask again shortly, or run `cg index` if no watcher runs", false},
	FileSkipped:     {"the indexer skipped files", "check that they compile, or list them in .cgignore", false},
	MissingDeps:     {"dependencies were missing", "`cg index` says how to supply them", true},
	BuildExcluded:   {"left out by the build", "", true},
	ConfigSkipped:   {"`skip` is set in cg.yaml", "", true},
	Fixture:         {"test data", "", true},
	Incidental:      {"a small part of another language's project", "set `skip: false` for its unit in cg.yaml, or for C add a compile_commands.json", true},
	NoIndexer:       {"the language has no precise indexer", "", true},
	Script:          {"a script, which only the program that runs it can compile", "", true},
	SyntaxErrors:    {"parsed only in part", "mend its syntax errors, unless its syntax is newer than cg", true},
	UnknownLanguage: {"the language is not known", "", true},
	TooLarge:        {"over the size limit", "raise `max_file_size` in cg.yaml", true},
	TooComplex:      {"nested too deeply or too costly to parse", "split or flatten the code, or list it in .cgignore", true},
	ParserFault:     {"not parsed, through a fault in cg", "report the fault, and list the file in .cgignore", false},
	DamagedDocument: {"damaged or encrypted", "save it again without a password, or list it in .cgignore", true},
	Minified:        {"minified", "", true},
	LockFile:        {"a lock file, whose text is not kept", "", true},
	NotText:         {"not text", "save it as UTF-8, or list it in .cgignore", true},
	Unreadable:      {"could not be read", "check the file's permissions, or list it in .cgignore", false},
	NotCheckedOut:   {"absent from a sparse checkout", "check it out with `git sparse-checkout add`, and run `cg index`", true},
	Untracked:       {"a manifest that git does not track, whose text is not kept", "`git add` it, and run `cg index`", true},

	UnresolvedImport: {"some imports lead to no file", "", true},
	CompileErrors:    {"some files do not compile", "mend them, unless they need another platform or a newer compiler; until then, calls near an error are at best inferred", true},
	BrokenManifest:   {"a manifest does not parse", "correct it, and run `cg index`", true},

	StaleIndex:       {"the SCIP index was made from other text", "make the SCIP index again from this commit", false},
	OutsideRoot:      {"the SCIP index has paths outside the repository", "to keep them, index the folder that holds them all", true},
	UntrustedIndexer: {"the indexer in cg.yaml is a host command or an unpinned image", "index with --trust, or pin an image by its digest", false},
}

// Reason describes the cause in a few words.
func (c Cause) Reason() string {
	if info, ok := causes[c]; ok {
		return info.reason
	}
	return string(c)
}

// Remedy says what would close the gap, or "" if nothing is to be done.
func (c Cause) Remedy() string { return causes[c].remedy }

// Expected reports whether a strict run accepts the gap.
func (c Cause) Expected() bool { return c == "" || causes[c].expected }

// Status returns that of a unit whose indexer ended with the cause.
func (c Cause) Status() Status {
	switch {
	case c == "":
		return Indexed
	case c == Pending:
		return Partial
	case c.Expected() || c == RuntimeNone:
		return Skipped
	}
	return Failed
}
