package unit

import (
	"slices"

	"example.com/codegraph/indexer/internal/repo"
)

// IsSource reports whether a file was read, and is in one of the languages. It may be nil.
func IsSource(f *repo.File, languages ...string) bool {
	return f.HasText() && slices.Contains(languages, f.Language)
}

// Sources returns the tree's files that are [IsSource].
func Sources(tree *repo.Tree, languages ...string) (sources []*repo.File) {
	for _, f := range tree.Files {
		if IsSource(f, languages...) {
			sources = append(sources, f)
		}
	}
	return sources
}

// Closure returns start and all that it leads to, each once, the nearest first.
func Closure[T comparable](start []T, next func(T) []T) (all []T) {
	seen := map[T]bool{}
	for queue := slices.Clone(start); len(queue) > 0; queue = queue[1:] {
		if item := queue[0]; !seen[item] {
			seen[item] = true
			all, queue = append(all, item), append(queue, next(item)...)
		}
	}
	return all
}

// Reach returns, sorted, the files of start and all that they need, at any distance.
func Reach(start []string, needs func(file string) []string) []string {
	return slices.Sorted(slices.Values(Closure(start, needs)))
}

// Without returns the files that are not in the sorted list drop.
func Without(files, drop []string) []string {
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool {
		_, found := slices.BinarySearch(drop, file)
		return found
	})
}

// Select returns the files that pass a test.
func Select(files []string, keep func(file string) bool) []string {
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !keep(file) })
}
