//go:build linux

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"iter"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/types/typeutil"
)

// A truth is what go/types knows of the calls in a module, tests included. A
// caller is a declared function, with the closures in it, and goes by the place of its name.
type truth struct {
	extents map[string][]extent // by file
	targets map[place]target    // the functions outside tests

	calls    map[place]set  // by callee, its static callers
	mentions map[place]set  // by callee, those that name it in any way
	dynamic  map[string]set // by [shape] and by name, those that name such a method of an interface
}

type set = map[place]bool

type extent struct{ first, last int }

// A target is a function or method to ask about.
type target struct {
	place
	receiver, name string
	shape          string
}

func (t target) qualified() string { return strings.TrimPrefix(t.receiver+"."+t.name, ".") }

func loadTruth(ctx context.Context, root string) (*truth, error) {
	root, err := filepath.EvalSymlinks(root)
	if err != nil {
		return nil, err
	}
	inside := func(file string) (string, bool) { return strings.CutPrefix(file, root+"/") }
	loaded, err := packages.Load(&packages.Config{
		Context: ctx, Dir: root, Tests: true, Env: append(os.Environ(), "CGO_ENABLED=0"),
		Mode: packages.LoadAllSyntax,
		// Checking dependencies from source, less their bodies, is far quicker than compiling them.
		ParseFile: func(fset *token.FileSet, name string, text []byte) (*ast.File, error) {
			file, err := parser.ParseFile(fset, name, text, parser.SkipObjectResolution)
			if _, ours := inside(name); !ours && file != nil {
				for f := range functions(file) {
					f.Body = nil
				}
			}
			return file, err
		},
	}, "./...")
	if err != nil {
		return nil, err
	}
	t := &truth{map[string][]extent{}, map[place]target{}, map[place]set{}, map[place]set{}, map[string]set{}}
	for _, pkg := range loaded {
		if strings.HasSuffix(pkg.ID, ".test") { // a generated main
			continue
		}
		if len(pkg.Errors) > 0 {
			return nil, fmt.Errorf("the module must compile, to know its calls: %w", pkg.Errors[0])
		}
		at := func(pos token.Pos) place {
			p := pkg.Fset.PositionFor(pos, false)
			file, _ := inside(p.Filename)
			return place{file, p.Line}
		}
		for _, file := range pkg.Syntax {
			if _, seen := t.extents[at(file.Pos()).File]; !seen { // a package comes again with its tests
				for f := range functions(file) {
					t.add(f, pkg.TypesInfo, at)
				}
			}
		}
	}
	return t, nil
}

func functions(file *ast.File) iter.Seq[*ast.FuncDecl] {
	return func(yield func(*ast.FuncDecl) bool) {
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && f.Body != nil && !yield(f) {
				return
			}
		}
	}
}

func (t *truth) add(f *ast.FuncDecl, info *types.Info, at func(token.Pos) place) {
	self := at(f.Name.Pos())
	t.extents[self.File] = append(t.extents[self.File], extent{self.Line, at(f.End()).Line})
	if declared, ok := info.Defs[f.Name].(*types.Func); ok && !strings.HasSuffix(self.File, "_test.go") {
		of := target{self, receiverOf(declared), declared.Name(), shape(declared)}
		if declared.Signature().RecvTypeParams().Len() > 0 { // each instance has its own shape
			of.shape = of.name
		}
		t.targets[self] = of
	}
	ast.Inspect(f.Body, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.CallExpr:
			if callee := typeutil.StaticCallee(info, n); callee != nil && at(callee.Pos()) != self {
				insert(t.calls, at(callee.Pos()), self)
			}
		case *ast.Ident:
			if used, ok := info.Uses[n].(*types.Func); ok {
				insert(t.mentions, at(used.Pos()), self)
				if receiver := used.Signature().Recv(); receiver != nil && types.IsInterface(receiver.Type()) {
					insert(t.dynamic, shape(used), self)
					insert(t.dynamic, used.Name(), self)
				}
			}
		}
		return true
	})
}

func insert[K comparable](sets map[K]set, key K, member place) {
	if sets[key] == nil {
		sets[key] = set{}
	}
	sets[key][member] = true
}

func receiverOf(f *types.Func) string {
	receiver := f.Signature().Recv()
	if receiver == nil {
		return ""
	}
	written := types.TypeString(receiver.Type(), func(*types.Package) string { return "" })
	name, _, _ := strings.Cut(strings.TrimPrefix(written, "*"), "[")
	return name
}

// shape spells a function's name and the types of its parameters and results.
func shape(f *types.Func) string {
	words := []string{f.Name()}
	for _, tuple := range []*types.Tuple{f.Signature().Params(), f.Signature().Results()} {
		for v := range tuple.Variables() {
			words = append(words, strings.ReplaceAll(v.Type().String(), "interface{}", "any"))
		}
		words = append(words, ";")
	}
	return strings.Join(words, " ")
}

// draw picks n evenly among the targets that have a caller.
func (t *truth) draw(n int) ([]target, error) {
	called := slices.DeleteFunc(slices.Collect(maps.Values(t.targets)), func(f target) bool { return len(t.calls[f.place]) == 0 })
	if len(called) == 0 {
		return nil, errors.New("no function is called, so there is nothing to ask")
	}
	slices.SortFunc(called, func(a, b target) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(called), func(i, j int) { called[i], called[j] = called[j], called[i] })
	return called[:min(n, len(called))], nil
}

// score counts the functions around the places that a tool gave. It neither asks
// for nor counts as wrong what tools may fairly differ on: recursion, a use as a
// value, a call through an interface, and places outside the checked functions.
func (t *truth) score(of target, given []place) (right, wrong, missed int) {
	callers := set{}
	for _, p := range given {
		for _, e := range t.extents[p.File] {
			if e.first <= p.Line && p.Line <= e.last {
				callers[place{p.File, e.first}] = true
			}
		}
	}
	for caller := range callers {
		switch {
		case t.calls[of.place][caller]:
			right++
		case caller == of.place, t.mentions[of.place][caller], of.receiver != "" && t.dynamic[of.shape][caller]:
		default:
			wrong++
		}
	}
	return right, wrong, len(t.calls[of.place]) - right
}
