package main

import (
	"go/version"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// fit rewrites staged go.mod and go.work files so that this toolchain accepts
// them, and fails on one that cannot be parsed. A go line that is too new is
// lowered, since nearly all of such code still type-checks. Lines that only
// matter to a build, or that hide packages, are dropped.
func fit(files []string) error {
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		syntax, goLine, err := parse(file, text)
		if err != nil {
			return err
		}
		if own := runtime.Version(); goLine != nil && version.IsValid(own) && version.Compare("go"+goLine.Version, own) > 0 {
			number, _, _ := strings.Cut(strings.TrimPrefix(own, "go"), "-")
			goLine.Syntax.Token[1] = number
		}
		syntax.Stmt = slices.DeleteFunc(syntax.Stmt, needless)
		if err := os.WriteFile(file, modfile.Format(syntax), 0o644); err != nil {
			return err
		}
	}
	return nil
}

func parse(file string, text []byte) (*modfile.FileSyntax, *modfile.Go, error) {
	if filepath.Base(file) == "go.work" {
		work, err := modfile.ParseWork(file, text, nil)
		if err != nil {
			return nil, nil, err
		}
		return work.Syntax, work.Go, nil
	}
	mod, err := modfile.Parse(file, text, nil)
	if err != nil {
		return nil, nil, err
	}
	return mod.Syntax, mod.Go, nil
}

func needless(stmt modfile.Expr) bool {
	var words []string
	switch stmt := stmt.(type) {
	case *modfile.Line:
		words = stmt.Token
	case *modfile.LineBlock:
		words = stmt.Token
	}
	return len(words) > 0 && slices.Contains([]string{"toolchain", "godebug", "ignore"}, words[0])
}
