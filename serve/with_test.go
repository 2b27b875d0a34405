package serve_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/codegraph/artifact"
	"example.com/codegraph/internal/checkout/fswatch"
	"example.com/codegraph/internal/disk/cachedir"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/graphtest"
	"example.com/codegraph/serve"
)

// packRepository writes the artifact of a module that has one file with some functions. With no module, no manifest names its package.
func packRepository(t *testing.T, path, module, file string, functions ...string) {
	t.Helper()
	var text string
	for _, name := range functions {
		text += "func " + name + "() {} ¶ def function " + name + "\n"
	}
	g := graphtest.Build(map[string]string{file: text})
	g.Meta = map[string]string{graph.MetaPackages: fmt.Sprintf(`{"provided":[{"ecosystem":"go","name":%q,"root":".","modules":[%q]}]}`, module, cmp.Or(module, "bare"))}
	if _, err := artifact.Pack(t.Context(), graphtest.Database(t, g), path); err != nil {
		t.Fatal(err)
	}
}

// joinedBy returns the names and packages of the repositories in a status, and the causes of what is left out.
func joinedBy(t *testing.T, s *serve.Server) string {
	t.Helper()
	var status struct {
		Repositories []struct {
			Name     string
			Packages []struct{ Name string }
		}
		NotJoined []struct{ Cause string } `json:"not_joined"`
	}
	if err := json.Unmarshal([]byte(ask(t, s, "status", args{"json": true})), &status); err != nil {
		t.Fatal(err)
	}
	return fmt.Sprint(status.Repositories, status.NotJoined)
}

func TestAServerFollowsTheOtherArtifacts(t *testing.T) {
	root, cache := filepath.Join(t.TempDir(), "app"), t.TempDir()
	t.Setenv(cachedir.Env, cache)
	local := filepath.Join(root, artifact.Dir, artifact.Name)
	packRepository(t, local, "app", "app.go", "Main")
	packRepository(t, root+"/graphs/kept.db.zst", "kept", "kept.go", "Kept")
	for !fswatch.StampAt(root, "graphs/kept.db.zst").Settled(time.Now()) { // a newer file could change unseen, and is read again
		time.Sleep(10 * time.Millisecond)
	}
	s := serve.Open(serve.Options{Root: root})
	defer s.Close()
	var readers sync.WaitGroup
	defer readers.Wait()
	after := func(err error, want string) {
		t.Helper()
		if got := joinedBy(t, s); err != nil || got != want {
			t.Fatalf("got %s, want %s: %v", got, want, err)
		}
		readers.Go(func() { // whose graphs must stay open through the next change
			if _, err := s.Call(t.Context(), "callers", args{"target": "Main"}); err != nil {
				t.Error(err)
			}
		})
	}
	after(nil, "[] []")
	after(os.WriteFile(root+"/cg.yaml", []byte("with: graphs"), 0o666), "[{app [{app}]} {kept [{kept}]}] []")
	packRepository(t, root+"/graphs/next.db.zst", "first", "next.go", "Next")
	after(nil, "[{app [{app}]} {kept [{kept}]} {next [{first}]}] []")
	packRepository(t, root+"/graphs/next.db.zst", "second", "next.go", "Next")
	after(nil, "[{app [{app}]} {kept [{kept}]} {next [{second}]}] []")

	after(os.Truncate(root+"/graphs/next.db.zst", 30), "[{app [{app}]} {kept [{kept}]}] [{damaged: it is truncated}]")
	after(os.RemoveAll(cache+"/joined"), "[{app [{app}]} {kept [{kept}]}] [{damaged: it is truncated}]")
	packRepository(t, local, "renamed", "app.go", "Main")
	after(os.Remove(root+"/graphs/next.db.zst"), "[{app [{renamed}]} {kept [{kept}]}] []")
	if unpacked, _ := os.ReadDir(cache + "/joined"); len(unpacked) > 0 {
		t.Error("an artifact that did not change was opened again")
	}
	after(os.WriteFile(root+"/cg.yaml", []byte("with: gone"), 0o666), "[{app [{renamed}]}] [{not found}]")
}

func TestAnotherBuildOfTheLocalRepositoryIsLeftOut(t *testing.T) {
	t.Setenv(cachedir.Env, t.TempDir())
	for _, c := range []struct {
		why, module, otherModule, name, file, functions string
		isBuild                                         bool
	}{
		{"one package and one file", "m", "m", "base", "a.go", "Renamed", true},
		{"one package in other files", "m", "m", "fork", "b.go", "A B", false},
		{"the same text in another package", "m", "n", "twin", "a.go", "A B", false},
		{"the same functions", "", "", "base", "a.go", "A B C", true},
		{"one name and one file", "", "", "app", "a.go", "Renamed", true},
		{"only a path and one function", "", "", "other", "a.go", "A C", false},
	} {
		local, other := t.TempDir()+"/app.db.zst", t.TempDir()+"/"+c.name+".db.zst"
		packRepository(t, local, c.module, "a.go", "A", "B")
		packRepository(t, other, c.otherModule, c.file, strings.Fields(c.functions)...)
		s := serve.Open(serve.Options{Artifact: local, With: []string{other}})
		if got := joinedBy(t, s); strings.Contains(got, "another build") != c.isBuild {
			t.Errorf("%s: %s", c.why, got)
		}
		s.Close()
	}
}

func TestNoRepositoryIsNamedLikeALocalFolder(t *testing.T) {
	t.Setenv(cachedir.Env, t.TempDir())
	root := filepath.Join(t.TempDir(), "app")
	packRepository(t, filepath.Join(root, artifact.Dir, artifact.Name), "app", "@types/a.go", "Here")
	other := filepath.Join(t.TempDir(), "team", "types.db.zst")
	packRepository(t, other, "", "a.go", "There")
	s := serve.Open(serve.Options{Root: root, With: []string{other, root}})
	defer s.Close()
	if got := askJSON(t, s, "source", args{"targets": []string{"@types/a.go::Here", "@team-types/a.go::There"}}); got.Total != 2 {
		t.Errorf("got %+v", got)
	}
	got := ask(t, s, "status", nil)
	if !strings.Contains(got, "; provides bare\n") || !strings.Contains(got, "(the same artifact as the local one)") {
		t.Errorf("got %s", got)
	}
}

func TestAnArtifactOfTheFirstReleaseTakesPart(t *testing.T) {
	t.Setenv(cachedir.Env, t.TempDir())
	local := t.TempDir() + "/app.db.zst"
	packRepository(t, local, "app", "app.go", "Main")
	s := serve.Open(serve.Options{Artifact: local, With: []string{"old=../cmd/cg/testdata/released/format-1/graph.db.zst"}})
	defer s.Close()
	got := ask(t, s, "callers", args{"target": "DB.Save"})
	if !strings.Contains(got, "@old/main.go") || !strings.Contains(got, "note: an older cg built ../cmd/cg/testdata/released/format-1/graph.db.zst") {
		t.Errorf("got %s", got)
	}
}

func TestStatusListsEveryArtifactThatANoteOnlyCounts(t *testing.T) {
	t.Setenv(cachedir.Env, t.TempDir())
	options := serve.Options{Artifact: t.TempDir() + "/app.db.zst"}
	packRepository(t, options.Artifact, "app", "app.go", "Main")
	for i := range 300 {
		options.With = append(options.With, fmt.Sprintf("gone-%d.db.zst", i))
	}
	s := serve.Open(options)
	defer s.Close()
	if got := ask(t, s, "callers", args{"target": "Main"}); !strings.Contains(got, "gone-2.db.zst and 297 more") || len(got) > 300 {
		t.Errorf("got %s", got)
	}
	if n := strings.Count(ask(t, s, "status", nil), "not joined: gone-"); n != 300 {
		t.Errorf("status lists %d", n)
	}
}
