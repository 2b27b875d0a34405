package java

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/precise/parts"
	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/indexer/internal/syntax"
)

// KotlinIndexer takes the units that have Kotlin in them, with their Java. Its toolchain is Java's and the K2 compiler.
var KotlinIndexer = func() unit.Indexer {
	x := Indexer
	x.Find, x.Divider = findKotlinUnits, &unit.Divider{Divide: divideMixed, Narrow: divider.Narrow}
	javaOnly := x
	x.Toolchain, x.Plan = "kotlin", planner(true)
	x.Fallback = &unit.Fallback{Indexer: &javaOnly, Reads: func(file string) bool { return !isKotlinFile(file) }}
	return x
}()

func findKotlinUnits(tree *repo.Tree, _ unit.Settings) []*unit.Unit {
	if !slices.ContainsFunc(tree.Files, func(f *repo.File) bool { return isKotlinFile(f.Path) }) {
		return nil
	}
	return slices.DeleteFunc(jvmUnits(tree), func(u *unit.Unit) bool { return !hasKotlin(u) })
}

// divideMixed makes each file a part that needs the API of all: with inferred types and extensions, a file uses much that it does not name.
func divideMixed(tree *repo.Tree, u *unit.Unit, _ unit.Settings, parsed syntax.Files) []unit.Part {
	all, api := []unit.Part{{}}, sha256.New()
	for _, file := range slices.Concat(u.Sources, u.Inputs) {
		f := tree.File(file)
		fmt.Fprintf(api, "%x %t\n", parts.WholeAPI(f, parsed[file]), bytes.Contains(f.Text, []byte("lombok")) && lombokMention().Match(f.Text))
		all = append(all, unit.Part{Files: []string{file}, Needs: []int{0}})
	}
	all[0].Facts = string(api.Sum(nil))
	return all
}

func isKotlinFile(file string) bool { return path.Ext(file) == ".kt" }

func hasKotlin(u *unit.Unit) bool {
	return slices.ContainsFunc(unit.Without(u.Sources, u.Excluded), isKotlinFile)
}

// splitBuildLogic gives Gradle's own plug-ins a unit apart, if they are the only Kotlin
// in a build of Java. That build then stays clear of K2.
func splitBuildLogic(u *unit.Unit) []*unit.Unit {
	kotlin := unit.Select(u.Sources, isKotlinFile)
	if len(kotlin) == 0 || len(kotlin) == len(u.Sources) {
		return []*unit.Unit{u}
	}
	logic := &unit.Unit{Root: path.Dir(kotlin[0]), Language: u.Language, Sources: kotlin, Skip: u.Skip}
	for _, file := range kotlin {
		if !isBuildLogic(file) {
			return []*unit.Unit{u}
		}
		logic.Root = unit.Common(logic.Root, path.Dir(file))
	}
	logic.Root, _, _ = strings.Cut(logic.Root, "/src/")
	u.Sources = unit.Without(u.Sources, kotlin)
	return []*unit.Unit{u, logic}
}

func isBuildLogic(file string) bool {
	return strings.Contains("/"+file, "/buildSrc/") || strings.Contains("/"+file, "/build-logic/")
}
