package unit

import (
	"fmt"
	"path"
	"testing"

	"pgregory.net/rapid"

	"example.com/codegraph/indexer/internal/repo"
)

func TestDivideGivesEachFileOneUnitWithItsOwnRoot(t *testing.T) {
	folder := rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{".", "a", "ab", "fixtures"}), 1, 3),
		func(parts []string) string { return path.Join(parts...) })
	rapid.Check(t, func(t *rapid.T) {
		var sources []*repo.File
		projects := map[string]bool{}
		for _, dir := range rapid.SliceOfN(folder, 0, 8).Draw(t, "folders") {
			projects[dir] = rapid.Bool().Draw(t, "project")
			for range rapid.SampledFrom([]int{0, 1, ownUnitFiles}).Draw(t, "size") {
				sources = append(sources, &repo.File{Path: path.Join(dir, fmt.Sprint(len(sources)))})
			}
		}
		roots, owned, count := map[string]bool{}, map[string]bool{}, 0
		for _, u := range Divide("any", sources, projects) {
			if roots[u.Root] {
				t.Fatalf("two units have the root %s", u.Root)
			}
			roots[u.Root] = true
			for _, file := range u.Sources {
				if !Within(file, u.Root) {
					t.Fatalf("%s is outside its unit %s", file, u.Root)
				}
				owned[file] = true
				count++
			}
		}
		if len(owned) != len(sources) || count != len(sources) {
			t.Fatalf("units list %d files, %d distinct, of %d", count, len(owned), len(sources))
		}
	})
}
