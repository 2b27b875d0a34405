package rust

import (
	"encoding/json"
	"path"
	"slices"

	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/indexer/internal/runner"
	"example.com/codegraph/indexer/internal/unit"
)

// A project is a rust-project.json: the crate graph, which spares rust-analyzer
// from running cargo, and with it build scripts and procedural macros.
type project struct {
	Library string         `json:"sysroot_src"`
	Crates  []projectCrate `json:"crates"`
}

type projectCrate struct {
	Name      string       `json:"display_name"`
	Root      string       `json:"root_module"`
	Edition   string       `json:"edition"`
	Uses      []projectUse `json:"deps"`
	Options   options      `json:"cfg"`
	Member    bool         `json:"is_workspace_member"`
	ProcMacro bool         `json:"is_proc_macro"`
	Source    projectFiles `json:"source"`
}

type projectUse struct {
	Crate int    `json:"crate"`
	Name  string `json:"name"`
}

type projectFiles struct {
	Include []string `json:"include_dirs"`
	Exclude []string `json:"exclude_dirs"`
}

// ownPackage starts the package of the repository's SCIP symbols. The path of
// the crate's root follows, so that a package's targets share no symbol.
const ownPackage = "./"

func planJob(tree *repo.Tree, u *unit.Unit, settings unit.Settings) (runner.Job, error) {
	crates := readLayout(tree, settings).cratesOf(u)
	p := project{Library: runner.ToolDir + "/library"}
	for i, uses := range acyclicUses(crates) {
		c := crates[i]
		p.Crates = append(p.Crates, projectCrate{
			Name: ownPackage + c.root, Root: path.Join(runner.RepoDir, c.root), Edition: c.edition, Uses: uses,
			Options: c.options, Member: true, ProcMacro: c.manifest != nil && c.manifest.Lib.ProcMacro && c.root == c.manifest.library(),
			Source: projectFiles{[]string{runner.RepoDir}, []string{}},
		})
	}
	graph, err := json.Marshal(p)
	return runner.Job{
		Files: map[string][]byte{"repo/rust-project.json": graph},
		Index: []runner.Command{{
			Args: []string{"rust-analyzer", "scip", runner.RepoDir, "--output", runner.Output},
			Env:  []string{"LD_LIBRARY_PATH=" + runner.ToolDir + "/lib"},
		}},
		Base: ".", Memory: 1<<30 + int64(len(u.Sources)+len(u.Inputs))<<21,
	}, err
}

// acyclicUses numbers each crate's uses. A library is read together with its
// tests, whose dependencies may lead back to it; those give way.
func acyclicUses(crates []*crate) [][]projectUse {
	uses := make([][]projectUse, len(crates))
	for _, extra := range []bool{false, true} {
		for from, c := range crates {
			if !extra {
				uses[from] = []projectUse{} // null is no list to rust-analyzer
			}
			for _, used := range c.uses {
				if to := slices.Index(crates, used.crate); to >= 0 && used.extra == extra && !leads(uses, to, from, map[int]bool{}) {
					uses[from] = append(uses[from], projectUse{to, used.name})
				}
			}
		}
	}
	return uses
}

func leads(uses [][]projectUse, from, to int, seen map[int]bool) bool {
	seen[from] = true
	return from == to || slices.ContainsFunc(uses[from], func(u projectUse) bool { return !seen[u.Crate] && leads(uses, u.Crate, to, seen) })
}
