package java

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// A catalog holds the entries of libs.versions.toml by what follows "libs." in a script.
// A plugin has its id for a group, and a version has nothing but itself.
type catalog map[string][]coordinates

func readCatalog(text string) catalog {
	var file struct {
		Versions, Libraries, Plugins map[string]any
		Bundles                      map[string][]string
	}
	if err := toml.Unmarshal([]byte(text), &file); err != nil {
		return nil
	}
	entry := func(value any) coordinates {
		table, _ := value.(map[string]any)
		c := parseCoordinates(cmp.Or(asString(value), asString(table["module"]), asString(table["id"]), asString(table["group"])+":"+asString(table["name"])))
		version := table["version"]
		if rich, _ := version.(map[string]any); rich["ref"] != nil {
			version = file.Versions[asString(rich["ref"])]
		}
		rich, _ := version.(map[string]any)
		c.version = cmp.Or(c.version, asString(version), asString(rich["prefer"]), asString(rich["strictly"]), asString(rich["require"]))
		return c
	}
	found := catalog{}
	for _, alias := range slices.Sorted(maps.Keys(file.Versions)) {
		found["versions."+accessorOf(alias)] = []coordinates{{version: asString(file.Versions[alias])}}
	}
	for _, alias := range slices.Sorted(maps.Keys(file.Libraries)) {
		found[accessorOf(alias)] = []coordinates{entry(file.Libraries[alias])}
	}
	for _, alias := range slices.Sorted(maps.Keys(file.Plugins)) {
		c := entry(file.Plugins[alias])
		found["plugins."+accessorOf(alias)] = []coordinates{{group: c.group, version: cmp.Or(c.version, c.name)}}
	}
	for _, alias := range slices.Sorted(maps.Keys(file.Bundles)) {
		var bundle []coordinates
		for _, member := range file.Bundles[alias] {
			if library := found[accessorOf(member)]; len(library) == 1 {
				bundle = append(bundle, library[0])
			}
		}
		found["bundles."+accessorOf(alias)] = bundle
	}
	return found
}

// accessorOf returns what a script writes for an alias.
var accessorOf = strings.NewReplacer("-", ".", "_", ".").Replace

// versionOf returns that of the library with a name, or "".
func (all catalog) versionOf(name string) (version string) {
	for _, entries := range all {
		for _, c := range entries {
			if c.name == name {
				version = max(version, c.version)
			}
		}
	}
	return version
}

func asString(value any) string {
	text, _ := value.(string)
	return text
}
