package ruby

import (
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/lang/untyped"
	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
)

// libraries are what a repository adds to the classes of libraries, by reopening them or mixing modules in.
// It is all by paths such as Minitest::Test, and empty until [steps.Infer] has run.
type libraries struct {
	classes map[string]*resolve.Symbol
	mixed   map[string][]untyped.Ancestor
	lines   map[*resolve.Symbol][]untyped.Ancestor
}

// The paths for what code at the top level includes. That of tests is not taken to reach other code.
const (
	allObjects = "Object"
	allTests   = "Minitest::Assertions"
)

// above gives the next ancestor of the library classes that repositories commonly add to.
var above = map[string]string{
	"Minitest::Test": allTests, "Minitest::Spec": "Minitest::Test", "ActiveSupport::TestCase": "Minitest::Test",
	"ActionController::TestCase": "ActiveSupport::TestCase", "ActionDispatch::IntegrationTest": "ActiveSupport::TestCase",
	"ActionDispatch::SystemTestCase": "ActiveSupport::TestCase", "ActionMailer::TestCase": "ActiveSupport::TestCase",
	"ActionView::TestCase": "ActiveSupport::TestCase", "ActiveJob::TestCase": "ActiveSupport::TestCase",
}

func (s *steps) findLibraries(files []*resolve.File) {
	s.classes, s.mixed = map[string]*resolve.Symbol{}, map[string][]untyped.Ancestor{}
	for _, f := range files {
		for id, d := range f.Decls {
			if d.Identity != "" {
				s.classes[strings.TrimPrefix(d.Identity, "::")] = f.Symbol(syntax.DeclID(id))
			}
		}
	}
	s.Forget(files)
	for _, f := range files {
		for _, c := range f.Conformances {
			path, at := pathOf(f, c.Type), resolve.Expression{File: f, ID: c.Base}
			if c.Type == 0 && f.Flags&graph.TestFile != 0 {
				path = allTests
			} else if c.Type == 0 {
				path = allObjects
			}
			if len(s.mixed[path]) >= untyped.MostAncestors {
				continue
			}
			if module := s.Eval(f, c.Base).Value; !slices.ContainsFunc(s.mixed[path], func(a untyped.Ancestor) bool { return a.Symbol == module.Symbol }) {
				s.mixed[path] = append(s.mixed[path], s.Through(resolve.InstanceOf(module), at)...)
			}
		}
	}
	s.lines = map[*resolve.Symbol][]untyped.Ancestor{}
}

// pathOf returns a constant as it is written, or "" if the expression is none.
func pathOf(f *resolve.File, id syntax.ExprID) string {
	switch e := &f.Exprs[id]; {
	case e.Op == syntax.Name:
		return f.NameOf(e)
	case e.Op == syntax.Member && f.Exprs[e.X].IsSite():
		return pathOf(f, e.X) + "::" + f.NameOf(e)
	}
	return ""
}

// ancestors returns the line of a class, followed by what the repository adds to the library classes in it.
func (s *steps) ancestors(class *resolve.Symbol) []untyped.Ancestor {
	if line, known := s.lines[class]; known || class == nil {
		return line
	}
	line := slices.Clone(s.Line(class))
	for _, a := range s.Line(class) {
		switch {
		case a.Symbol.HasSource():
			line = append(line, s.added(strings.TrimPrefix(a.Symbol.Identity, "::"), a.Symbol)...)
		case a.Kind != resolve.Record && a.How == 0:
			line = append(line, s.added(pathOf(a.At.File, a.At.ID), nil)...)
		}
	}
	if class.Kind == graph.KindTest {
		line = append(line, s.added("Minitest::Spec", nil)...)
	}
	if s.lines != nil {
		s.lines[class] = slices.Clip(line)
	}
	return slices.Clip(line)
}

// added returns what the repository adds to a library's class and those above it, but for one class.
func (s *steps) added(path string, but *resolve.Symbol) (line []untyped.Ancestor) {
	for ; path != ""; path = above[path] {
		if class := s.classes[path]; class != nil && class != but {
			line = append(line, s.Line(class)...)
		}
		line = append(line, s.mixed[path]...)
	}
	return line
}

// everywhere returns what all objects have in a file.
func (s *steps) everywhere(f *resolve.File) []untyped.Ancestor {
	line := slices.Concat(s.added(allObjects, nil), s.added("Kernel", nil))
	if f.Flags&graph.TestFile != 0 {
		line = append(line, s.mixed[allTests]...)
	}
	return line
}
