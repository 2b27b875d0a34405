package swift

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"howett.net/plist"

	"example.com/codegraph/indexer/internal/precise/unit"
)

// A project is a project.pbxproj: objects that name each other by id.
type project struct {
	Objects    map[string]object `plist:"objects"`
	RootObject string            `plist:"rootObject"`

	root  string            // the folder that holds the .xcodeproj
	paths map[string]string // of files and groups, by id
}

// An object has the fields of all the kinds that tell which files a target compiles.
type object struct {
	Isa        string   `plist:"isa"`
	Name       string   `plist:"name"`
	Path       string   `plist:"path"`
	SourceTree string   `plist:"sourceTree"`
	Children   []string `plist:"children"`
	MainGroup  string   `plist:"mainGroup"`
	Targets    []string `plist:"targets"`

	Phases       []string `plist:"buildPhases"`
	Dependencies []string `plist:"dependencies"`
	Files        []string `plist:"files"`
	FileRef      string   `plist:"fileRef"`

	// Since Xcode 16 a target can have whole folders. An exception takes a file out of
	// such a target, or puts it in another.
	Folders    []string `plist:"fileSystemSynchronizedGroups"`
	Exceptions []string `plist:"exceptions"`
	Members    []string `plist:"membershipExceptions"`
	Target     string   `plist:"target"`

	ConfigurationList string         `plist:"buildConfigurationList"`
	Configurations    []string       `plist:"buildConfigurations"`
	Settings          map[string]any `plist:"buildSettings"`
}

// CheckProject says why a project.pbxproj does not parse, if it does not.
func CheckProject(_ string, text []byte) error {
	_, err := plist.Unmarshal(text, new(project))
	return err
}

// addProjects adds the targets of each project that parses. The largest come first, so that a shared file counts as theirs.
func (all *targets) addProjects(files []string) {
	var found []*target
	for _, f := range all.tree.Files {
		if path.Base(f.Path) != "project.pbxproj" || f.ManifestFault() != nil {
			continue
		}
		p := &project{root: path.Dir(path.Dir(f.Path)), paths: map[string]string{}}
		if _, err := plist.Unmarshal(f.Text, p); err != nil {
			continue
		}
		p.locate(p.Objects[p.RootObject].MainGroup, p.root)
		ids, byID := p.Objects[p.RootObject].Targets, map[string]*target{}
		for _, id := range ids {
			byID[id] = &target{
				module: p.module(id), files: p.sources(id, files),
				defines: unit.Select(strings.Fields(p.setting(id, "SWIFT_ACTIVE_COMPILATION_CONDITIONS")), identifier().MatchString),
			}
			found = append(found, byID[id])
		}
		for _, id := range ids {
			for _, dependency := range p.Objects[id].Dependencies {
				if other := byID[p.Objects[dependency].Target]; other != nil {
					byID[id].depends = append(byID[id].depends, other)
				}
			}
			all.nameHost(byID[id])
		}
	}
	slices.SortStableFunc(found, func(a, b *target) int { return len(b.files) - len(a.files) })
	for _, t := range found {
		// The same framework for another platform, or an app's other flavor, adds nothing.
		if slices.ContainsFunc(t.files, func(file string) bool { return all.of[file] == nil }) ||
			!slices.ContainsFunc(all.list, func(other *target) bool { return other.module == moduleName(t.module) }) && all.isImported(t.module, files) {
			all.add(t)
		}
	}
}

// nameHost names the one target that a test depends on as the test imports it, since that name often comes from an .xcconfig.
func (all *targets) nameHost(test *target) {
	var opened []string
	for _, file := range test.files {
		opened = append(opened, unit.Select(all.imports[file], func(module string) bool {
			return all.opens(file, module) && !slices.ContainsFunc(all.list, func(t *target) bool { return t.module == module })
		})...)
	}
	if opened = slices.Compact(opened); len(opened) == 1 && len(test.depends) == 1 {
		test.depends[0].module = opened[0]
	}
}

func (all *targets) isImported(name string, files []string) bool {
	return slices.ContainsFunc(files, func(file string) bool { return slices.Contains(all.imports[file], moduleName(name)) })
}

func (p *project) locate(id, parent string) {
	o := p.Objects[id]
	if _, seen := p.paths[id]; seen {
		return
	}
	if o.SourceTree == "SOURCE_ROOT" {
		parent = p.root
	}
	p.paths[id] = path.Join(parent, o.Path)
	for _, child := range o.Children {
		p.locate(child, p.paths[id])
	}
}

// sources returns those of the files that a target compiles.
func (p *project) sources(id string, files []string) []string {
	t, listed, excepted := p.Objects[id], map[string]bool{}, map[string]bool{}
	for _, phase := range t.Phases {
		if p.Objects[phase].Isa == "PBXSourcesBuildPhase" {
			for _, built := range p.Objects[phase].Files {
				listed[p.paths[p.Objects[built].FileRef]] = true
			}
		}
	}
	for group := range p.paths {
		for _, exception := range p.Objects[group].Exceptions {
			if e := p.Objects[exception]; e.Target == id {
				for _, member := range e.Members {
					excepted[path.Join(p.paths[group], member)] = true
				}
			}
		}
	}
	return unit.Select(files, func(file string) bool {
		inFolder := slices.ContainsFunc(t.Folders, func(group string) bool { return unit.Within(file, p.paths[group]) })
		return listed[file] || inFolder != excepted[unit.Nearest(excepted, file)]
	})
}

func (p *project) module(id string) string {
	literal := func(name string) string {
		if value := p.setting(id, name); !strings.Contains(value, "$") {
			return value
		}
		return ""
	}
	return cmp.Or(literal("PRODUCT_MODULE_NAME"), literal("PRODUCT_NAME"), p.Objects[id].Name)
}

// setting returns a target's own value in its first configuration, which Xcode makes Debug.
func (p *project) setting(id, name string) string {
	configurations := p.Objects[p.Objects[id].ConfigurationList].Configurations
	value, _ := p.Objects[cmp.Or(configurations...)].Settings[name].(string)
	return value
}
