package language

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

// mayName lists the folders whose code may ask which language a file is in.
var mayName = []string{"indexer/internal/lang", "internal/external/provision", "toolchains", "ci"}

func TestNoOtherCodeComparesWithALanguagesName(t *testing.T) {
	root, files := os.DirFS("../.."), 0
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (slices.Contains(mayName, name) || slices.Contains([]string{"testdata", "node_modules", ".git"}, entry.Name())):
			return fs.SkipDir
		case path.Ext(name) != ".go", strings.HasSuffix(name, "_test.go"):
			return nil
		}
		source, err := fs.ReadFile(root, name)
		files++
		for _, place := range comparisons(t, name, string(source)) {
			t.Errorf("%s names a language; give Language a field, and ask that", place)
		}
		return err
	})
	if err != nil || files < 100 {
		t.Fatalf("read %d files: %v", files, err)
	}
}

func TestComparisonsAreFound(t *testing.T) {
	for code, want := range map[string]int{
		`_ = f.Language == "go"`:                              1,
		`_ = "java" != t.Language.Family`:                     1,
		`_ = f.Lang().Name == "go"`:                           1,
		`switch f.Language { case "c", "cpp": }`:              1,
		`_ = slices.Contains([]string{"ruby"}, f.Language)`:   1,
		`_ = lexical.Among(language, scripts+" python rust")`: 1,
		`_ = language.Named("php")`:                           1,
		`_ = f.Language == ""`:                                0,
		`_ = args.Format == "markdown"`:                       0,
	} {
		if got := comparisons(t, "a.go", "package a; func f() { "+code+" }"); len(got) != want {
			t.Errorf("%s: got %v, want %d", code, got, want)
		}
	}
}

// comparisons returns the places where a language, or its family, meets a literal with a language's name.
func comparisons(t *testing.T, name, source string) (places []token.Position) {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, name, source, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	for node := range ast.Preorder(file) {
		var operands []ast.Expr
		switch n := node.(type) {
		case *ast.BinaryExpr:
			if n.Op == token.EQL || n.Op == token.NEQ {
				operands = []ast.Expr{n.X, n.Y}
			}
		case *ast.IndexExpr:
			operands = []ast.Expr{n.X, n.Index}
		case *ast.CallExpr:
			operands = append([]ast.Expr{n.Fun}, n.Args...)
		case *ast.SwitchStmt:
			operands = []ast.Expr{n.Tag}
			for _, clause := range n.Body.List {
				operands = append(operands, clause.(*ast.CaseClause).List...)
			}
		}
		if slices.ContainsFunc(operands, isLanguage) && slices.ContainsFunc(operands, holdsName) {
			places = append(places, positions.Position(node.Pos()))
		}
	}
	return places
}

func isLanguage(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.Ident:
		return slices.Contains([]string{"language", "Language", "family", "Family", "Lang"}, e.Name)
	case *ast.CallExpr:
		return isLanguage(e.Fun)
	case *ast.SelectorExpr:
		return isLanguage(e.Sel) || strings.HasPrefix(e.Sel.Name, "Name") && isLanguage(e.X)
	}
	return false
}

func holdsName(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.BasicLit:
		words := strings.Fields(strings.Trim(e.Value, "\"`"))
		return len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return Named(word).Name == "" })
	case *ast.BinaryExpr:
		return e.Op == token.ADD && (holdsName(e.X) || holdsName(e.Y))
	case *ast.KeyValueExpr:
		return holdsName(e.Key)
	case *ast.CompositeLit:
		return slices.ContainsFunc(e.Elts, holdsName)
	}
	return false
}
