package rust

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/precise/runner"
	"example.com/codegraph/indexer/internal/precise/unit"
)

const lockName = "Cargo.lock"

// lockedWorkspaces returns the folders of the crates' workspaces that have a
// lock file and use a crate from elsewhere.
func (l *layout) lockedWorkspaces(crates []*crate) []string {
	dirs := map[string]bool{}
	for _, c := range crates {
		if c.manifest != nil && l.tree.File(path.Join(c.manifest.workspace.dir, lockName)) != nil &&
			slices.ContainsFunc(c.uses, func(u use) bool { return u.crate == nil }) {
			dirs[c.manifest.workspace.dir] = true
		}
	}
	return slices.Sorted(maps.Keys(dirs))
}

// fetchScript takes a lock file that is out of date for none: that is no failure
// which another try could mend.
const fetchScript = `PATH=$4:$PATH
[ -z "$SSL_CERT_FILE" ] || export CARGO_HTTP_CAINFO="$SSL_CERT_FILE"
log=$(cargo metadata --quiet --format-version 1 --locked --all-features --filter-platform "$1" --manifest-path "$2" 2>&1 >"$3") ||
	case $log in *"--locked was passed"*) ;; *) printf '%s\n' "$log" >&2; exit 1 ;; esac`

// fetchCommand has cargo download a workspace's locked dependencies and describe
// them, which builds nothing. Cargo and rustup take their settings from above
// the working folder, so at the root none of the repository's apply.
func fetchCommand(workspace string, number int, settings unit.Settings) runner.Command {
	return runner.Command{
		Args: []string{
			"sh", "-c", fetchScript, "sh", triple(settings),
			path.Join(runner.RepoDir, workspace, manifestName), path.Join(runner.JobDir, metadataFile(number)), runner.ToolDir + "/fetch",
		},
		Dir: "/", Env: []string{"RUSTUP_AUTO_INSTALL=0", libraryPath},
	}
}

func metadataFile(number int) string { return fmt.Sprintf("metadata%d.json", number) }

func triple(settings unit.Settings) string {
	system := map[string]string{"darwin": "apple-darwin", "windows": "pc-windows-msvc", "freebsd": "unknown-freebsd"}[settings.OS]
	return cmp.Or(map[string]string{"arm64": "aarch64", "386": "i686"}[settings.Arch], "x86_64") + "-" + cmp.Or(system, "unknown-linux-gnu")
}

// Metadata is what `cargo metadata` prints.
type metadata struct {
	Packages []fetchedPackage
	Resolve  struct{ Nodes []resolvedPackage }
	Root     string `json:"workspace_root"`
}

type fetchedPackage struct {
	ID       string
	Source   string // "" for one in the repository
	Manifest string `json:"manifest_path"`
	Targets  []struct {
		Kind          []string
		Name, Edition string
		Root          string `json:"src_path"`
	}
}

type resolvedPackage struct {
	ID       string
	Features []string
	Deps     []struct {
		Name, Pkg string
		Kinds     []struct{ Kind string } `json:"dep_kinds"`
	}
}

// An amendment adds the fetched crates to a project.
type amendment struct {
	project    project
	packages   []string // the folder of each crate's package, or ""
	workspaces []string
	platform   options
}

// Amend leaves out a workspace whose fetch failed.
func (a amendment) Amend(read func(string) []byte) (map[string][]byte, error) {
	p := a.project
	p.Crates = slices.Clone(p.Crates)
	for number, workspace := range a.workspaces {
		var m metadata
		if json.Unmarshal(read(metadataFile(number)), &m) != nil {
			continue
		}
		f := fetched{&p, a.platform, map[string]fetchedPackage{}, map[string]resolvedPackage{}, map[string]int{}}
		own := map[string]string{} // ids by folder
		for _, pkg := range m.Packages {
			f.packages[pkg.ID] = pkg
			if pkg.Source == "" {
				own[path.Join(workspace, strings.TrimPrefix(path.Dir(pkg.Manifest), m.Root))] = pkg.ID
			}
		}
		for _, node := range m.Resolve.Nodes {
			f.resolved[node.ID] = node
		}
		for i, dir := range a.packages {
			for _, used := range f.uses(own[dir], true) {
				if uses := p.Crates[i].Uses; !slices.ContainsFunc(uses, func(u projectUse) bool { return u.Name == used.Name }) {
					p.Crates[i].Uses = append(slices.Clip(uses), used)
				}
			}
		}
	}
	return p.files()
}

// Fetched adds one workspace's dependencies to a project.
type fetched struct {
	project  *project
	platform options
	packages map[string]fetchedPackage
	resolved map[string]resolvedPackage
	numbers  map[string]int // in the project; negative for a package that has none
}

// uses adds a package's dependencies. Only the repository's need those of their tests and scripts.
func (f fetched) uses(id string, extras bool) []projectUse {
	uses := []projectUse{}
	for _, d := range f.resolved[id].Deps {
		if extras || slices.ContainsFunc(d.Kinds, func(k struct{ Kind string }) bool { return k.Kind == "" }) {
			if number := f.add(d.Pkg); number >= 0 {
				uses = append(uses, projectUse{number, d.Name})
			}
		}
	}
	return uses
}

// add passes over procedural macros, which say nothing unless they run.
func (f fetched) add(id string) int {
	if number, ok := f.numbers[id]; ok {
		return number
	}
	f.numbers[id] = -1
	for _, t := range f.packages[id].Targets {
		if f.packages[id].Source == "" || !slices.ContainsFunc(t.Kind, func(kind string) bool { return strings.HasSuffix(kind, "lib") }) {
			continue
		}
		c := projectCrate{
			Name: t.Name, Root: t.Root, Edition: t.Edition, Uses: f.uses(id, false), Options: slices.Clone(f.platform),
			Source: projectFiles{[]string{path.Dir(f.packages[id].Manifest)}, []string{}},
		}
		for _, feature := range f.resolved[id].Features {
			c.Options = append(c.Options, option("feature", feature))
		}
		f.numbers[id], f.project.Crates = len(f.project.Crates), append(f.project.Crates, c)
	}
	return f.numbers[id]
}
