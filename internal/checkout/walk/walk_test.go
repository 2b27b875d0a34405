//go:build unix

package walk

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"pgregory.net/rapid"

	"example.com/codegraph/internal/testenv"
)

type fataler interface{ Fatal(...any) }

func must(t fataler, err error) {
	if err != nil {
		t.Fatal(err)
	}
}

func write(t fataler, root string, files map[string]string) string {
	for path, content := range files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(root, path)), 0o755))
		must(t, os.WriteFile(filepath.Join(root, path), []byte(content), 0o644))
	}
	return root
}

// isolate gives git and the walk a home of their own, which it returns.
func isolate(t *testing.T) string {
	testenv.Need(t, "git")
	home := t.TempDir()
	for name, value := range map[string]string{"HOME": home, "XDG_CONFIG_HOME": "", "GIT_CONFIG_SYSTEM": home + "/system", "GIT_CONFIG_COUNT": "0"} {
		t.Setenv(name, value)
	}
	for _, name := range []string{"GIT_CONFIG_GLOBAL", "GIT_CONFIG_NOSYSTEM"} {
		t.Setenv(name, "")
		os.Unsetenv(name)
	}
	return home
}

func git(t fataler, dir string, args ...string) string {
	cmd := exec.Command("git", append([]string{"-c", "user.name=t", "-c", "user.email=t@example.com", "-c", "protocol.file.allow=always"}, args...)...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatal(args, err, string(out))
	}
	return string(out)
}

func skipped(l *Listing, reason Reason) (paths []string) {
	for _, s := range l.Skipped {
		if s.Reason == reason {
			paths = append(paths, s.Path)
		}
	}
	return paths
}

func TestIgnoresWhatGitIgnores(t *testing.T) {
	home := isolate(t)
	files := map[string]string{}
	for _, dir := range []string{"", "a/", "b/", "a/b/", "a/b/a/", "ab/", "b/a b/"} {
		for _, name := range []string{"x", "xx", "a.c", "b.c", "1", "#x", "!x", "x ", "[x]", "*", "-", "é", "{a,b}"} {
			files[dir+name] = ""
		}
	}
	root := write(t, t.TempDir(), files)
	git(t, root, "init", "-q")
	git(t, root, "add", "b/x", "a/b/a/a.c")

	piece := rapid.SampledFrom([]string{"a", "b", "x", ".c", "*", "?", "[a-b]", "[!a]", "[^x]", "[]x]", "[[:digit:]]", "[[:nope:]]",
		"[a-]", `[\[-\]]`, "[", `\`, `\*`, `\#`, `\!`, `\ `, " ", "#", "é", "{a,b}"})
	segment := rapid.OneOf(rapid.SampledFrom([]string{"**", "*", "a", "b", "x"}), rapid.Custom(func(t *rapid.T) string {
		return strings.Join(rapid.SliceOfN(piece, 1, 3).Draw(t, "pieces"), "")
	}).Filter(func(s string) bool { return !strings.Contains(s, "**") })) // git's versions differ on "a**/b"
	line := rapid.Custom(func(t *rapid.T) string {
		return rapid.SampledFrom([]string{"", "", "!", "/", "!/"}).Draw(t, "start") +
			strings.Join(rapid.SliceOfN(segment, 1, 3).Draw(t, "segments"), "/") +
			rapid.SampledFrom([]string{"\n", "\n", "/\n", "\r\n", "  \n"}).Draw(t, "end")
	})
	rapid.Check(t, func(rt *rapid.T) {
		for _, file := range []string{".gitignore", "a/.gitignore", "a/b/.gitignore", ".git/info/exclude"} {
			write(rt, root, map[string]string{file: strings.Join(rapid.SliceOfN(line, 0, 5).Draw(rt, file), "")})
		}
		write(rt, home, map[string]string{".config/git/ignore": strings.Join(rapid.SliceOfN(line, 0, 3).Draw(rt, "global"), "")})
		for _, dir := range []string{root, root + "/a/b"} {
			want := strings.FieldsFunc(git(rt, dir, "ls-files", "-z", "--cached", "--others", "--exclude-standard"), func(r rune) bool { return r == 0 })
			listing, err := New(dir, Options{}).Walk(t.Context())
			must(rt, err)
			got := slices.Concat(listing.Files, skipped(listing, Untracked))
			slices.Sort(got)
			if slices.Sort(want); !slices.Equal(got, want) {
				rt.Fatalf("in %s\n got %q\nwant %q", dir, got, want)
			}
		}
	})
}

func TestWalk(t *testing.T) {
	// A file's content says whether it is an input.
	const in, out = "in", "out"
	for name, c := range map[string]struct {
		opts  Options
		files map[string]string
	}{
		"cgignore wins": {files: map[string]string{
			".cgignore": "\uFEFF!build/\r\nscratch_*\r\n", "a/.gitignore": "build/\n!scratch_1\n*.o",
			"a/build/x.go": in, "a/build/x.o": out, "a/scratch_1": out,
		}},
		"never inputs": {files: map[string]string{
			"pyvenv.cfg": in, "node_modules/a/x.js": out, "py/pyvenv.cfg": out, "py/lib/x.py": out, "venv/x.py": in,
			"target/CACHEDIR.TAG": out, ".cg/x": out, "graph.db": out, "a/graph.db.zst": out, ".cg-tmp-1": out,
			"side/.git": "gitdir: /gone/.git/worktrees/side\n", "side/x.go": out,
			"sub/.git": "gitdir: ../.git/modules/sub\n", "sub/x.go": in,
		}},
		"secrets": {files: map[string]string{
			".env": out, "a/.ENV.local": out, "prod.env": out, "id_rsa": out, "tls.KEY": out, ".npmrc": out, ".aws/config": out,
			"secrets.prod.yaml": out, "a/credentials": out, ".docker/config.json": out, "main.tfstate.backup": out,
			"credentials/credentials.go": in, "secrets.py": in, "env.ts": in, "config.json": in, "client_secret.go": in,
		}},
		"names of credentials": {files: map[string]string{
			"kubeconfig-prod.yaml": out, "secrets/db.txt": out, "gha-creds-01.json": out, "a.tfstate.17000.backup": out, "prod.env.local": out,
			"secrets.sh": out, "prod.env.sh": out, "env.production": out, ".psql_history": out, ".bundle/config": out, "build.sh": in,
			"token.json": out, "github_token": out, ".api_key": out, "tls.key.old": out, "app.secrets.json": out, "gh/hosts.yml": out,
			".cgignore": "!fixtures/token.json\n", "fixtures/token.json": in, "secrets/store.go": in, "secrets/go.mod": in,
			"tokenizer.json": in, "tokens.md": in, "vite.env.d.ts": in, "reset_password.html": in, "hosts.yml": in,
		}},
		"globs": {Options{Include: []string{"./src/", "*.md"}, Exclude: []string{"*.gen.go", "src/old/**"}}, map[string]string{
			"src/a/x.go": in, "docs/x.md": in, "go.mod": in, "x.go": out, "lib/src/x.go": out, "src/a/x.gen.go": out, "src/old/x.md": out,
		}},
	} {
		t.Run(name, func(t *testing.T) {
			w := New(write(t, t.TempDir(), c.files), c.opts)
			got, err := w.Walk(t.Context())
			must(t, err)
			for path, content := range c.files {
				if listed := slices.Contains(got.Files, path); content == in && !listed || content == out && listed {
					t.Errorf("%s should be %s", path, content)
				}
			}
		})
	}
}

func TestOnlyRegularFilesInsideTheRootAreInputs(t *testing.T) {
	outside := write(t, t.TempDir(), map[string]string{"x.go": "", "root/a/x.go": "", "root/cache/x.go": ""})
	root := filepath.Join(outside, "root")
	t.Setenv("CG_CACHE_DIR", filepath.Join(root, "cache"))
	for link, target := range map[string]string{"loop": "loop", "up": "..", "x.go": "../x.go", ".gitignore": "pipe"} {
		must(t, os.Symlink(target, filepath.Join(root, link)))
	}
	must(t, syscall.Mkfifo(filepath.Join(root, "pipe"), 0o644))
	want := []Skip{{Path: ".gitignore", Reason: Symlink}, {Path: "loop", Reason: Symlink}, {Path: "pipe", Reason: Special}, {Path: "up", Reason: Symlink}, {Path: "x.go", Reason: Symlink}}
	if os.WriteFile(filepath.Join(root, "z\xe9.go"), nil, 0o644) == nil { // macOS refuses the name
		want = append(want, Skip{Path: "z\xe9.go", Reason: BadName})
	}

	w := New(root, Options{})
	got, err := w.Walk(t.Context())
	must(t, err)
	if !slices.Equal(got.Files, []string{"a/x.go"}) || !slices.Equal(got.Skipped, want) {
		t.Errorf("got %+v", got)
	}
	for _, path := range []string{"x.go", "pipe"} {
		if _, err := w.Read(path, 100); err == nil {
			t.Errorf("Read(%q) gave no error", path)
		}
	}
}

func TestManyStarsEndQuickly(t *testing.T) {
	for _, part := range [][2]string{{"*a", "a"}, {"**/", "a/"}, {"**/a/", "a/"}} {
		if wildmatch(strings.Repeat(part[0], 40)+"b", 0, strings.Repeat(part[1], 100)+"c") == matched {
			t.Errorf("%q matched", part)
		}
	}
}

// BenchmarkWalk walks $CG_BENCH_REPO, else this repository, beside the
// standard library's walk, which applies no rules.
func BenchmarkWalk(b *testing.B) {
	root := os.Getenv("CG_BENCH_REPO")
	if root == "" {
		root, _ = filepath.Abs("../..")
	}
	b.Run("walk", func(b *testing.B) {
		for b.Loop() {
			_, err := New(root, Options{}).Walk(b.Context())
			must(b, err)
		}
	})
	b.Run("WalkDir", func(b *testing.B) {
		for b.Loop() {
			must(b, filepath.WalkDir(root, func(_ string, e os.DirEntry, err error) error {
				if err == nil && e.Name() == ".git" && e.IsDir() {
					return filepath.SkipDir
				}
				return err
			}))
		}
	})
}
