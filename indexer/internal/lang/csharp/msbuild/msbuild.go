// Package msbuild works out the properties and items of a project file, as MSBuild does before
// it builds. It runs no target and no task, and imports only files of the repository.
package msbuild

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"io"
	"maps"
	"net/url"
	"path"
	"strings"

	"example.com/codegraph/indexer/internal/repo"
)

// An element is one of a project file.
type element struct {
	XMLName xml.Name
	Attrs   []xml.Attr `xml:",any,attr"`
	Text    string     `xml:",chardata"`
	Kids    []element  `xml:",any"`
}

func (e *element) is(name string) bool { return strings.EqualFold(e.XMLName.Local, name) }

func (e *element) attr(name string) string {
	for _, a := range e.Attrs {
		if strings.EqualFold(a.Name.Local, name) {
			return a.Value
		}
	}
	return ""
}

// Files is a repository's files as MSBuild finds them. It is not safe for concurrent use.
type Files struct {
	// Faults holds why a file that was read did not parse, by its path.
	Faults map[string]error

	tree   *repo.Tree
	folded map[string]string // each file's and folder's path, by that in lower case
	parsed map[string]*element
}

// NewFiles starts on a tree.
func NewFiles(tree *repo.Tree) *Files {
	all := &Files{Faults: map[string]error{}, tree: tree, folded: map[string]string{".": "."}, parsed: map[string]*element{}}
	for _, f := range tree.Files {
		for name := f.Path; all.folded[strings.ToLower(name)] == ""; name = path.Dir(name) {
			all.folded[strings.ToLower(name)] = name
		}
	}
	return all
}

// Find returns the path of a file or folder, or "". Projects written on Windows often have one in the wrong case.
func (all *Files) Find(name string) string {
	if all.tree.File(name) != nil {
		return name
	}
	return all.folded[strings.ToLower(name)]
}

// above returns the nearest file of a name in or above a folder, or "".
func (all *Files) above(dir, name string) string {
	for ; dir != ""; dir = path.Dir(dir) {
		if file := all.Find(path.Join(dir, name)); file != "" || dir == "." {
			return file
		}
	}
	return ""
}

// parse returns as much of a file as comes before its first fault.
func (all *Files) parse(file string) *element {
	if all.parsed[file] == nil {
		top, f := &element{}, all.tree.File(file)
		all.parsed[file] = top
		if f != nil {
			decoder := xml.NewDecoder(bytes.NewReader(f.Text))
			decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
			if err := cmp.Or(f.ManifestFault(), decoder.Decode(top)); err != nil {
				all.Faults[file] = err
			}
		}
	}
	return all.parsed[file]
}

// A Project is an evaluated project file.
type Project struct {
	Path   string
	Sdk    string // those that it names, apart by ";"; "" for an old-style project
	Broken bool   // it or a file that it imports did not parse

	files      *Files
	properties map[string]string // by name in lower case
	fixed      map[string]string // those that no file can set
	file       string            // the one at hand
	imported   map[string]bool
	groups     []itemGroup
	items      map[string][]Item // by kind in lower case
	work       int               // bytes of expanded text
}

type itemGroup struct {
	*element
	file string
}

// An Item is one entry that a project includes in a list, or removes from it.
type Item struct {
	Spec     string // a name, a path or a glob
	Excludes []string
	Removes  bool
	Updates  bool
	metadata map[string]string
}

// Get returns a piece of metadata, or "".
func (i *Item) Get(name string) string { return i.metadata[strings.ToLower(name)] }

// Get returns a property, or "".
func (p *Project) Get(name string) string { return p.properties[strings.ToLower(name)] }

// Items returns the entries of a kind, in order.
func (p *Project) Items(kind string) []Item { return p.items[strings.ToLower(kind)] }

// Evaluate reads a project for the configuration Debug. It cannot change the fixed properties.
func (all *Files) Evaluate(file string, fixed map[string]string) *Project {
	dir := path.Dir(file)
	p := &Project{Path: file, Sdk: all.parse(file).attr("Sdk"), files: all, imported: map[string]bool{}, items: map[string][]Item{}, fixed: map[string]string{
		"configuration": "Debug", "msbuildprojectdirectory": Rooted(dir), "msbuildprojectfullpath": Rooted(file), "msbuildprojectfile": path.Base(file),
		"msbuildprojectname": strings.TrimSuffix(path.Base(file), path.Ext(file)), "msbuildprojectextension": path.Ext(file),
	}}
	for name, value := range fixed {
		p.fixed[strings.ToLower(name)] = value
	}
	p.properties = map[string]string{"platform": "AnyCPU", "os": "Unix", "language": "C#"}
	maps.Copy(p.properties, p.fixed)
	for _, name := range []string{all.above(dir, "Directory.Build.props"), all.above(dir, "Directory.Packages.props"), file, all.above(dir, "Directory.Build.targets")} {
		p.read(name)
	}
	for _, group := range p.groups { // items see the last value of each property
		if p.file = group.file; p.holds(group.element) {
			p.addItems(group.element)
		}
	}
	return p
}

func (p *Project) read(file string) {
	if file == "" || p.imported[file] {
		return
	}
	outer := p.file
	p.file, p.imported[file] = file, true
	p.walk(p.files.parse(file))
	p.file, p.Broken = outer, p.Broken || p.files.Faults[file] != nil
}

func (p *Project) walk(parent *element) {
	for i := range parent.Kids {
		switch e := &parent.Kids[i]; {
		case e.is("ItemGroup"):
			p.groups = append(p.groups, itemGroup{e, p.file})
		case !p.holds(e):
		case e.is("PropertyGroup"):
			p.setProperties(e)
		case e.is("Sdk"), e.is("Import") && e.attr("Sdk") != "":
			p.Sdk += ";" + e.attr("Name") + e.attr("Sdk")
		case e.is("Import"):
			for _, name := range List(p.expand(e.attr("Project"))) {
				p.read(p.files.Find(Resolve(path.Dir(p.file), name)))
			}
		case e.is("When"), e.is("Otherwise"):
			p.walk(e)
			return
		case e.is("ImportGroup"), e.is("Choose"):
			p.walk(e)
		}
	}
}

func (p *Project) setProperties(group *element) {
	for i := range group.Kids {
		e := &group.Kids[i]
		if name := strings.ToLower(e.XMLName.Local); p.fixed[name] == "" && p.holds(e) {
			p.properties[name] = p.expand(strings.TrimSpace(e.Text))
		}
	}
}

func (p *Project) addItems(group *element) {
	for i := range group.Kids {
		e := &group.Kids[i]
		if !p.holds(e) {
			continue
		}
		item := Item{Excludes: List(p.expand(e.attr("Exclude"))), Removes: e.attr("Remove") != "", Updates: e.attr("Update") != "", metadata: map[string]string{}}
		for _, a := range e.Attrs {
			item.metadata[strings.ToLower(a.Name.Local)] = p.expand(a.Value)
		}
		for j := range e.Kids {
			if p.holds(&e.Kids[j]) {
				item.metadata[strings.ToLower(e.Kids[j].XMLName.Local)] = p.expand(strings.TrimSpace(e.Kids[j].Text))
			}
		}
		kind := strings.ToLower(e.XMLName.Local)
		for _, item.Spec = range List(item.Get("Include") + item.Get("Remove") + item.Get("Update")) {
			p.items[kind] = append(p.items[kind], item)
		}
	}
}

// List divides a value at its semicolons.
func List(value string) (all []string) {
	for entry := range strings.SplitSeq(value, ";") {
		if entry = strings.TrimSpace(entry); entry != "" {
			all = append(all, entry)
		}
	}
	return all
}

// root stands for the repository in the absolute paths that properties hold.
const root = "/repository"

// Rooted returns the absolute path that a project sees for one of the repository.
func Rooted(name string) string { return path.Join(root, name) }

// Resolve returns the repository's path for one that a project gives, or "" if that leads outside.
func Resolve(dir, name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	if unescaped, err := url.PathUnescape(name); err == nil {
		name = unescaped
	}
	if !path.IsAbs(name) {
		name = Rooted(dir) + "/" + name
	}
	if rest, inside := strings.CutPrefix(path.Clean(name)+"/", root+"/"); inside {
		return path.Clean(rest)
	}
	return ""
}
