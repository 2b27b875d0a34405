package golang

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/indexer/internal/repo"
)

// A goProject is what one run of the go command sees.
type goProject struct {
	root    string
	work    *modfile.WorkFile // nil outside a workspace
	modules []string          // folders of the main modules; none if there is no go.mod
	fixture bool
}

// A projectFinder finds the project of a folder as the go command would.
type projectFinder struct {
	tree     *repo.Tree
	projects map[string]*goProject // by the file or folder that defines each
}

func newProjectFinder(tree *repo.Tree) *projectFinder {
	return &projectFinder{tree, map[string]*goProject{}}
}

// nearest returns the folder at or above dir that holds a file of that name.
func (f *projectFinder) nearest(dir, name string) (string, bool) {
	for ; f.tree.File(path.Join(dir, name)) == nil; dir = path.Dir(dir) {
		if dir == "." {
			return ".", false
		}
	}
	return dir, true
}

// of returns the project of a folder, and the folder of its module.
func (f *projectFinder) of(dir string) (*goProject, string) {
	module, hasModule := f.nearest(dir, "go.mod")
	// The go command skips testdata, but a module's fixtures folder is a package like any other.
	if data, ok := folderNamed(dir, "testdata"); ok && (module == "." || len(module) < len(data)) {
		return f.intern(data, goProject{root: data, fixture: true}), module
	}
	if !hasModule {
		if data, ok := folderNamed(dir, "fixtures"); ok {
			return f.intern(data, goProject{root: data, fixture: true}), module
		}
		return f.intern("", goProject{root: "."}), module
	}
	if root, ok := f.nearest(module, "go.work"); ok {
		if p := f.workspace(root); slices.Contains(p.modules, module) {
			return p, module
		}
	}
	return f.intern(path.Join(module, "go.mod"), goProject{root: module, modules: []string{module}, fixture: unit.IsTestData(module)}), module
}

func (f *projectFinder) intern(key string, p goProject) *goProject {
	if f.projects[key] == nil {
		f.projects[key] = &p
	}
	return f.projects[key]
}

// workspace reads a go.work. One that does not parse has no modules, and leaves
// each to be indexed alone.
func (f *projectFinder) workspace(root string) *goProject {
	file := path.Join(root, "go.work")
	if p := f.projects[file]; p != nil {
		return p
	}
	p := goProject{root: root, fixture: unit.IsTestData(root)}
	p.work, _ = modfile.ParseWork(file, f.tree.File(file).Text, nil)
	if p.work != nil {
		for _, use := range p.work.Use {
			if module, ok := f.localModule(root, use.Path); ok && !slices.Contains(p.modules, module) {
				p.modules = append(p.modules, module)
			}
		}
	}
	return f.intern(file, p)
}

// localModule resolves a path that the manifest in dir gives for a module.
func (f *projectFinder) localModule(dir, target string) (string, bool) {
	module := path.Join(dir, target)
	return module, !path.IsAbs(target) && filepath.IsLocal(module) && f.tree.File(path.Join(module, "go.mod")) != nil
}

// manifest parses a module's go.mod, which the tree must hold.
func (f *projectFinder) manifest(module string) (*modfile.File, error) {
	file := path.Join(module, "go.mod")
	return modfile.Parse(file, f.tree.File(file).Text, nil)
}

// reach returns the project's modules and the local ones that replace their dependencies.
func (f *projectFinder) reach(p *goProject) []string {
	modules := slices.Clone(p.modules)
	add := func(dir string, replaces []*modfile.Replace) {
		for _, r := range replaces {
			if module, ok := f.localModule(dir, r.New.Path); ok && r.New.Version == "" {
				modules = append(modules, module)
			}
		}
	}
	if p.work != nil {
		add(p.root, p.work.Replace)
	}
	for _, module := range p.modules {
		if mod, err := f.manifest(module); err == nil {
			add(module, mod.Replace)
		}
	}
	slices.Sort(modules)
	return slices.Compact(modules)
}

// inputs lists what the go command reads besides the sources. Nothing is
// compiled, so embedded files, C and assembly are not among it.
func (f *projectFinder) inputs(p *goProject, sources []string) []string {
	files := []string{path.Join(p.root, "vendor/modules.txt")}
	if p.work != nil {
		files = append(files, path.Join(p.root, "go.work"), path.Join(p.root, "go.work.sum"))
	}
	for _, module := range f.reach(p) {
		files = append(files, path.Join(module, "go.mod"), path.Join(module, "go.sum"))
		for _, file := range f.tree.Under(module) {
			if _, own := slices.BinarySearch(sources, file.Path); own || file.Language != "go" || strings.HasSuffix(file.Path, "_test.go") {
				continue
			}
			if other, owner := f.of(path.Dir(file.Path)); owner == module && (!other.fixture || unit.IsTestData(module)) {
				files = append(files, file.Path)
			}
		}
	}
	slices.Sort(files)
	return slices.DeleteFunc(files, func(file string) bool { return f.tree.File(file) == nil })
}

// folderNamed returns the outermost folder of that name at or above dir.
func folderNamed(dir, name string) (string, bool) {
	i := strings.Index("/"+dir+"/", "/"+name+"/")
	if i < 0 {
		return "", false
	}
	return dir[:i+len(name)], true
}
