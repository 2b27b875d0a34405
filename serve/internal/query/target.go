package query

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/codegraph/internal/graph"
)

// The ways in which a target can fail to mean one thing.
var (
	ErrAmbiguous = errors.New("ambiguous target")
	ErrNotFound  = errors.New("target not found")
)

// A TargetError is [ErrAmbiguous] with the matches, or [ErrNotFound] with near names.
type TargetError struct {
	Kind       error
	Problem    string
	Candidates []Target
	Target     string // the text that was not found
	Typed      string // the start of the target, or all of it, whose place a candidate can take
}

func (e *TargetError) Error() string { return e.Problem }
func (e *TargetError) Unwrap() error { return e.Kind }

// A Target is one symbol, or the namesakes that share an id. It is never empty.
type Target []*graph.Symbol

// ID returns the id that means this target.
func (t Target) ID() string {
	if len(t) == 1 {
		return t[0].ID()
	}
	return t[0].Path + "::" + t[0].Qualified
}

// Resolve finds what text means: an id or a name, perhaps with parameters; file:line[:col]; or a file.
func (v *View) Resolve(text string) (Target, error) { return v.resolve(text, graph.Kind.IsType) }

// ResolveCalled is [View.Resolve] for a question about calls: a line that names
// both a type and its method means the method.
func (v *View) ResolveCalled(text string) (Target, error) {
	return v.resolve(text, graph.Kind.Callable)
}

func (v *View) resolve(text string, favoured func(graph.Kind) bool) (Target, error) {
	t, err := v.find(strings.TrimSpace(text), favoured)
	v.targets = append(v.targets, t...)
	return t, typedAs(text, err)
}

// TakeTargets returns the symbols that the call under way has resolved since it last asked.
func (v *View) TakeTargets() (targets []*graph.Symbol) {
	targets, v.targets = v.targets, nil
	return targets
}

// typedAs notes in a [TargetError] which text its candidates stand for.
func typedAs(text string, err error) error {
	if e, ok := errors.AsType[*TargetError](err); ok && (e.Candidates != nil || e.Target != "") {
		e.Typed = text
		// A file that was typed with a line keeps that line.
		if file, rest, _ := strings.Cut(text, ":"); rest != "" && e.Candidates != nil && e.Candidates[0][0].Kind == graph.KindFile {
			e.Typed = file
		}
	}
	return err
}

func (v *View) find(text string, favoured func(graph.Kind) bool) (Target, error) {
	matches, err := v.matches(text, favoured)
	// The title of a test may end in brackets too, and its id must still mean it.
	if name, list, ok := cutParameters(text); ok && err == nil && (len(matches) == 0 || matches[0].ID() != text) {
		var named []*graph.Symbol
		named, err = v.matches(name, favoured)
		if len(named) > 0 && named[0].Kind != graph.KindTest && named[0].Kind != graph.KindSection {
			matches, err = v.overloadsMeant(text, list, named)
		}
	}
	if err != nil {
		return nil, err
	}
	if len(matches) == 0 {
		return nil, v.notFound(text)
	}
	return only(text, matches)
}

func only(text string, matches []*graph.Symbol) (Target, error) {
	targets := byID(matches)
	if len(targets) > 1 {
		return nil, &TargetError{Kind: ErrAmbiguous, Problem: fmt.Sprintf("%q has %d matches", text, len(targets)), Candidates: targets}
	}
	return targets[0], nil
}

// byID joins namesakes.
func byID(symbols []*graph.Symbol) []Target {
	var targets []Target
	index := map[[2]string]int{}
	for _, s := range symbols {
		id := [2]string{s.Path, s.Qualified}
		if _, seen := index[id]; !seen {
			index[id] = len(targets)
			targets = append(targets, nil)
		}
		targets[index[id]] = append(targets[index[id]], s)
	}
	return targets
}

// matches tries each form that text could have. Paths and titles may hold any
// character, so a form counts only if the graph has its file.
func (v *View) matches(text string, favoured func(graph.Kind) bool) ([]*graph.Symbol, error) {
	if strings.HasPrefix(text, graph.ExternalPrefix) {
		pkg, _, _ := strings.Cut(text, "::")
		hasID := func(s *graph.Symbol) bool { return s.ID() == text || s.Path+"::"+s.Qualified == text }
		switch found := Where(v.Keep(v.DB.SymbolsOutside(pkg)), hasID); {
		case found == nil:
		case found[0].Kind == graph.KindPackage: // it is more than the file that it is tied to
			return found, nil
		default:
			return v.allReal(found), nil
		}
	}
	if file := v.FileSymbol(text); file != nil {
		return []*graph.Symbol{file}, nil
	}
	for i, c := range text {
		if c != ':' && c != '#' {
			continue
		}
		files, rest := v.filesLike(text[:i]), strings.TrimPrefix(text[i+1:], ":")
		if len(files) == 0 {
			continue
		}
		if line, col, ok := parsePosition(rest); ok && !strings.HasPrefix(text[i:], "::") {
			file, err := only(text[:i], files)
			if err != nil {
				return nil, err
			}
			return v.atToday(v.File(file[0].File), line, col, favoured)
		}
		var found []*graph.Symbol
		for _, file := range files {
			found = append(found, v.inFile(file.File, rest)...)
		}
		if found != nil {
			return found, nil
		}
	}
	if found := v.Named(text); found != nil {
		return v.orInherited(text, found), nil
	}
	if found := v.filesLike(text); found != nil {
		return found, nil
	}
	return v.inherited(text), nil
}

// Where returns those that pass.
func Where[T any](all []T, ok func(T) bool) (kept []T) {
	for _, s := range all {
		if ok(s) {
			kept = append(kept, s)
		}
	}
	return kept
}

// Prefer narrows symbols to those that pass, unless none does.
func Prefer(symbols []*graph.Symbol, ok func(*graph.Symbol) bool) []*graph.Symbol {
	if kept := Where(symbols, ok); kept != nil {
		return kept
	}
	return symbols
}

// ResolveFile finds the file that text names. One that is new has key zero.
func (v *View) ResolveFile(text string) (*graph.File, error) {
	files := v.filesLike(text)
	if len(files) == 0 {
		if c := v.changeAt(text); c != nil {
			return v.Today(c.Is), nil
		}
		return nil, typedAs(text, v.notFound(text))
	}
	file, err := only(text, files)
	if err != nil {
		return nil, typedAs(text, err)
	}
	return v.File(file[0].File), nil
}

// FileSymbol returns the symbol of the file at exactly this path, or nil.
func (v *View) FileSymbol(path string) *graph.Symbol {
	file, err := v.DB.FileAt(path)
	if !v.Check(err) || file == nil {
		return nil
	}
	return v.Symbol(file.Symbol)
}

// filesLike reads a path as starting from the root, else from the working
// folder or the top of the disk, else as the end of longer paths.
func (v *View) filesLike(text string) []*graph.Symbol {
	if file := v.FileSymbol(text); file != nil {
		return []*graph.Symbol{file}
	}
	readings := v.Readings(text)
	clean := readings[0]
	if StartsHere(text) {
		slices.Reverse(readings)
	}
	for _, reading := range readings {
		if file := v.FileSymbol(reading); file != nil {
			return []*graph.Symbol{file}
		}
	}
	if c := v.changeAt(text); c != nil && c.Was != nil && c.Was.Path != c.Is.Path {
		return []*graph.Symbol{v.Symbol(c.Was.Symbol)}
	}
	endsSo := func(s *graph.Symbol) bool { return s.Kind == graph.KindFile && strings.HasSuffix(s.Path, "/"+clean) }
	found := Where(v.Keep(v.DB.SymbolsNamed(path.Base(clean))), endsSo)
	if found == nil && path.Ext(clean) != "" && v.changeAt(text) == nil {
		found = Where(v.Keep(v.DB.OthersQualified(path.Base(clean), path.Base(clean))), endsSo)
	}
	if ext := path.Ext(text); found == nil && compiledFrom[ext] != nil && v.changeAt(text) == nil {
		for _, source := range compiledFrom[ext] {
			found = append(found, v.filesLike(strings.TrimSuffix(text, ext)+source)...)
		}
	}
	return found
}

// compiledFrom has the extensions of the sources that an import may name by their output's.
var compiledFrom = map[string][]string{".js": {".ts", ".tsx"}, ".jsx": {".tsx"}, ".mjs": {".mts"}, ".cjs": {".cts"}}

// parsePosition reads 12 and 12:5, and also a link's L12 and grep's "12:".
func parsePosition(text string) (line, col int32, ok bool) {
	lineText, colText, hasCol := strings.Cut(strings.TrimPrefix(strings.TrimSuffix(text, ":"), "L"), ":")
	l, err := strconv.ParseUint(lineText, 10, 31)
	var c uint64
	if err == nil && hasCol {
		c, err = strconv.ParseUint(colText, 10, 31)
	}
	return int32(l), int32(c), err == nil
}
