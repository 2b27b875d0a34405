package java

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"io"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/lazyregexp"
	"example.com/codegraph/indexer/internal/precise/unit"
)

// A pom is a pom.xml as written: with its properties not yet replaced, and nothing inherited.
type pom struct {
	pomArtifact

	Parent       pomArtifact   `xml:"parent"`
	Dependencies []pomArtifact `xml:"dependencies>dependency"`
	Optional     []pomArtifact `xml:"profiles>profile>dependencies>dependency"`
	Managed      []pomArtifact `xml:"dependencyManagement>dependencies>dependency"`
	Properties   struct {
		All []struct {
			XMLName xml.Name
			Value   string `xml:",chardata"`
		} `xml:",any"`
	} `xml:"properties"`

	dir        string
	properties map[string]string
	managed    map[string][]pomArtifact // by name
	bases      []string                 // the names of its parent and BOMs
}

type pomArtifact struct {
	Group   string `xml:"groupId"`
	Name    string `xml:"artifactId"`
	Version string `xml:"version"`
	Scope   string `xml:"scope"`
}

func readPOM(dir string, text []byte) *pom {
	p := &pom{dir: dir, properties: map[string]string{}, managed: map[string][]pomArtifact{}}
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	_ = decoder.Decode(p) // what comes before a fault is still of use
	for _, property := range p.Properties.All {
		p.properties[property.XMLName.Local] = property.Value
	}
	for name, value := range map[string]string{
		"groupId": cmp.Or(p.Group, p.Parent.Group), "artifactId": p.Name, "version": cmp.Or(p.Version, p.Parent.Version),
		"parent.groupId": p.Parent.Group, "parent.version": p.Parent.Version,
	} {
		p.properties["project."+name] = value
	}
	if p.Parent.Name != "" {
		p.bases = []string{p.Parent.Name}
	}
	for _, managed := range p.Managed {
		p.managed[managed.Name] = append(p.managed[managed.Name], managed)
		if managed.Scope == "import" {
			p.bases = append(p.bases, managed.Name)
		}
	}
	return p
}

// A lineage is a POM and its parents in the repository, the nearest first.
type lineage []*pom

func (b *builds) lineageOf(p *pom) lineage {
	return unit.Closure([]*pom{p}, func(child *pom) []*pom { return b.pomsNamed(child.dir, child.Parent.Name) })
}

// pomsNamed returns for each name the POM that is closest to a folder, if the repository has one.
func (b *builds) pomsNamed(from string, names ...string) (found []*pom) {
	for _, name := range names {
		if p := b.models[closest(b.byName[name], from)]; p != nil && name != "" {
			found = append(found, p)
		}
	}
	return found
}

var pomProperty = lazyregexp.New(`\$\{[^{}]*\}`)

// expand replaces the properties that are known. They may form a cycle, and so it has bounds.
func (l lineage) expand(text string) string {
	const deepest, longest = 8, 200
	for depth := 0; depth < deepest && len(text) <= longest && strings.Contains(text, "${"); depth++ {
		text = pomProperty().ReplaceAllStringFunc(text, func(use string) string {
			for _, p := range l {
				if value := strings.TrimSpace(p.properties[use[2:len(use)-1]]); value != "" && len(value) <= longest {
					return value
				}
			}
			return use
		})
	}
	return strings.TrimSpace(text)
}

func (l lineage) coordinates(a pomArtifact) coordinates {
	return coordinates{group: l.expand(a.Group), name: l.expand(a.Name), version: l.expand(a.Version)}
}

// readMaven returns a project's own coordinates and its dependencies', with what it inherits within the repository.
func (b *builds) readMaven(p *pom) (own coordinates, libraries []coordinates) {
	l := b.lineageOf(p)
	managers := []lineage{l}
	for _, base := range unit.Closure(l, func(p *pom) []*pom { return b.pomsNamed(p.dir, p.bases...) })[len(l):] {
		managers = append(managers, b.lineageOf(base))
	}
	nearest := map[string]*pom{} // a child's entry replaces its parent's
	for _, ancestor := range l {
		for _, a := range slices.Concat(ancestor.Dependencies, ancestor.Optional) {
			c := l.coordinates(a)
			for _, manager := range managers {
				c.version = cmp.Or(c.version, manager.managedVersion(a.Name, c.group))
			}
			if nearest[c.id()] = cmp.Or(nearest[c.id()], ancestor); nearest[c.id()] == ancestor {
				libraries = append(libraries, c)
			}
		}
	}
	return l.coordinates(pomArtifact{Group: "${project.groupId}", Name: p.Name, Version: "${project.version}"}), libraries
}

func (l lineage) managedVersion(name, group string) string {
	for _, p := range l {
		for _, a := range p.managed[name] {
			if c := l.coordinates(a); c.group == group {
				return c.version
			}
		}
	}
	return ""
}
