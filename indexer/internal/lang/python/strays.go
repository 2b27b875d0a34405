package python

import (
	"bytes"
	"fmt"
	"path"
	"strings"

	"example.com/codegraph/indexer/internal/precise/unit"
	"example.com/codegraph/internal/text/lines"
)

// Stray finds the one folder from which an import would lead into the repository,
// had a script or PYTHONPATH put it on the path.
func (m *moduleFinder) Stray(from, dotted string) (top, remedy string) {
	top, _, _ = strings.Cut(dotted, ".")
	project := unit.Nearest(m.projects, path.Dir(from))
	var found []string
	for _, root := range m.offering(top) {
		module := m.moduleAt(path.Join(root, strings.ReplaceAll(dotted, ".", "/")))
		if module != "" && module != from && !isNamespace(module) && root != project && unit.Within(root, project) {
			found = append(found, strings.TrimPrefix(root, project+"/"))
		}
	}
	if len(found) != 1 || m.isRequired(project, top) {
		return "", ""
	}
	return top, fmt.Sprintf(`in %s, set {"extraPaths": [%q]}`, path.Join(project, "pyrightconfig.json"), found[0])
}

// offering returns the folders, outside any package, that hold a module or a folder of this name.
func (m *moduleFinder) offering(top string) []string {
	if m.offers == nil {
		m.offers = map[string][]string{}
		seen := map[string]bool{}
		for _, f := range m.tree.Files {
			if f.Language != "python" || unit.IsTestData(f.Path) {
				continue
			}
			for stem := strings.TrimSuffix(f.Path, path.Ext(f.Path)); stem != "." && !seen[stem]; stem = path.Dir(stem) {
				seen[stem] = true
				if !m.isPackage(path.Dir(stem)) {
					m.offers[path.Base(stem)] = append(m.offers[path.Base(stem)], path.Dir(stem))
				}
			}
		}
	}
	return m.offers[top]
}

// isRequired reports whether a project's manifests name a package, so that a namesake in the tree is chance.
func (m *modules) isRequired(project, name string) bool {
	for _, manifest := range []string{"pyproject.toml", "setup.py", "setup.cfg", "Pipfile", "requirements.txt"} {
		if f := m.tree.File(path.Join(project, manifest)); f != nil && lines.Spells(bytes.ToLower(f.Text), strings.ToLower(name)) {
			return true
		}
	}
	return false
}
