package link

import (
	"bytes"
	"cmp"
	"path"
	"slices"

	"example.com/codegraph/indexer/internal/precise/scipread"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/language"
)

// describe records a file as one that was not parsed.
func describe(source *repo.File, key graph.FileKey) graph.File {
	f := graph.File{
		Key: key, Path: source.Path, Language: source.Language, Tier: graph.TierText, Flags: origin(source),
		Text: source.Saved(), Hash: graph.HashText(source.Saved()), Lines: bytes.Count(source.Saved(), []byte{'\n'}),
	}
	if len(f.Text) > 0 && !bytes.HasSuffix(f.Text, []byte{'\n'}) {
		f.Lines++
	}
	if source.Extracted {
		f.Flags = graph.Extracted
	}
	switch {
	case source.Omitted != "":
		f.Tier, f.Cause = graph.TierOmitted, source.Omitted
	case source.Binary:
		f.Tier, f.Cause, f.Language = graph.TierOmitted, graph.NotText, language.OfPath(f.Path).Name
	case source.Unshared && !isLockFile(source.Path):
		f.Cause, f.Text = graph.Untracked, nil
	case source.TooComplex && !source.Unshared:
		f.Cause = graph.TooComplex
	case isLockFile(source.Path):
		f.Cause, f.Text = graph.LockFile, nil // its hash still shows a change
		f.Flags |= graph.Generated
	case minified(source):
		f.Cause = graph.Minified
		f.Flags |= graph.Generated
	case source.Language == "" && (language.ExtensionOf(source.Path).IsUnreadCode || isScript(source)):
		f.Cause = graph.UnknownLanguage
	}
	return f
}

// isScript recognises a program by its first line, where its name has no extension to tell.
func isScript(source *repo.File) bool {
	return path.Ext(source.Path) == "" && bytes.HasPrefix(source.Text, []byte("#!"))
}

// assignUnits gives each source file its unit, and its document if it got one.
// Indexers exit 0 when they skip files, so only this comparison shows it.
func (l *linker) assignUnits() {
	for i, result := range l.results {
		u := graph.Unit{Root: result.Unit.Root, Language: result.Unit.Language, Status: graph.Indexed}
		if result.Index == nil || result.Cause == graph.Pending {
			u.Cause = cmp.Or(result.Unit.Skip, result.Cause, graph.IndexerFailed)
			u.Status = u.Cause.Status()
		}
		covered := 0
		for _, path := range result.Unit.Sources {
			f := l.file(path)
			if f == nil || f.parsed == nil && (f.Language != "" || f.Tier != graph.TierText) {
				continue
			}
			_, excluded := slices.BinarySearch(result.Unit.Excluded, path)
			stale := f.attachDocument(result.Index)
			f.Unit = i + 1
			if f.parsed != nil {
				f.parsed.Unit, f.parsed.Excluded = i+1, excluded
			}
			switch {
			case f.Cause == graph.TooComplex, f.Cause == graph.ParserFault:
			case stale:
				f.Cause, u.Status, u.Cause = graph.StaleIndex, graph.Partial, graph.StaleIndex
			case f.document != nil, result.Index != nil && f.hasNoNames():
				f.Tier, f.Cause, f.parsed.Precise = graph.TierPrecise, "", true
				covered++
			case f.Cause == graph.SyntaxErrors && u.Cause == graph.NoSwift: // the unit says the rest
			case excluded:
				f.Cause = graph.BuildExcluded
			case result.Index == nil, result.Cause == graph.Pending:
				f.Cause = u.Cause
			case result.Reads != nil && !result.Reads(path):
				f.Cause, u.Status, u.Cause = graph.NoToolchain, graph.Partial, graph.NoToolchain
			default:
				f.Cause, u.Status, u.Cause = graph.FileSkipped, graph.Partial, graph.FileSkipped
			}
		}
		if covered == 0 && u.Status == graph.Partial && u.Cause != graph.Pending {
			u.Status = graph.Failed
		}
		l.graph.Units = append(l.graph.Units, u)
	}
}

// attachDocument gives a file its document, unless that is stale. For a file that has no
// parser, the document also takes the parser's place.
func (f *file) attachDocument(index *scipread.Index) (stale bool) {
	d := index.Document(f.Path)
	if d == nil {
		return false
	}
	f.Language = cmp.Or(f.Language, d.Language)
	if d.Stale {
		return true
	}
	f.document, f.complete = d, index.Complete()
	f.openTemplate(index)
	if f.parsed == nil {
		tree, cause := syntax.Attempt(func() *syntax.File { return outline(f, index) })
		if tree == nil {
			f.document, f.Cause = nil, cause
			return false
		}
		f.parsed = &resolve.File{File: tree, Path: f.Path, Rules: &outlineRules}
		f.Flags |= f.parsed.Flags
	}
	return false
}

// hasNoNames reports whether a file has no name in it. Indexers write no
// document for such a file.
func (f *file) hasNoNames() bool {
	return f.parsed != nil && len(f.parsed.Decls) == 1 && len(f.parsed.Exprs) == 1 && !f.parsed.Broken
}

// isMissing reports whether the resolver's answer lies in a dependency of which
// the indexers saw nothing.
func (l *linker) isMissing(f *file, s *resolve.Symbol) bool {
	return s != nil && s.File == nil && !l.present[s.Package] && (f.complete || !f.Lang().MayBeStandard(s.Package))
}

// lacksImport reports whether a file imports a missing dependency.
func (l *linker) lacksImport(f *file) bool {
	for id := range f.parsed.Exprs {
		if f.parsed.Exprs[id].Op == syntax.Import && l.isMissing(f, l.program.Resolve(f.parsed, syntax.ExprID(id)).Symbol) {
			return true
		}
	}
	return false
}

// countCall records how a call fared. Missing is its target, if that lies in a missing dependency.
func (l *linker) countCall(f *file, resolved bool, missing *resolve.Symbol) {
	if f.Unit == 0 {
		return
	}
	u := &l.graph.Units[f.Unit-1]
	u.Calls++
	if !resolved {
		u.Unresolved++
	}
	if missing == nil || f.complete || slices.Contains(f.falseDependencies, missing.Package) {
		return
	}
	l.noteMissing(f, missing)
	if u.Status == graph.Indexed {
		u.Status, u.Cause = graph.Partial, graph.MissingDeps
	}
}
