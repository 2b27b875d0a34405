package testrun

import (
	"slices"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
)

// nativePreparedBy knows GoogleTest's hooks, which run for the tests of their fixture.
func nativePreparedBy(all *Suite, s *graph.Symbol) []*graph.Symbol {
	hook := s.Kind == graph.KindConstructor || slices.Contains([]string{"SetUp", "TearDown", "SetUpTestSuite", "TearDownTestSuite"}, s.Name)
	if !hook {
		return nil
	}
	return query.Where(all.in(s.File), func(test *graph.Symbol) bool { return test.Kind == graph.KindTest && test.Parent == s.Parent })
}

// nativeCommands runs all of CTest, since only the build knows which program holds a test.
func nativeCommands(b *batch) [][]string {
	if !b.Holds(".", "CMakeLists.txt") {
		return nil
	}
	words := []string{"ctest", "--test-dir", "build", "--output-on-failure"}
	names := b.each(func(test *graph.Symbol) string { return "*" + strings.Replace(test.Qualified, ".", "*.", 1) + "*" })
	if len(names) <= maxNamed && !slices.ContainsFunc(b.tests, func(test *graph.Symbol) bool { return test.Name == test.Qualified }) {
		words = append([]string{"env", "GTEST_FILTER=" + strings.Join(names, ":")}, words...)
	}
	return [][]string{words}
}
