package dart

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"

	"example.com/codegraph/indexer/internal/lazyregexp"
	"example.com/codegraph/indexer/internal/precise/runner"
	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/text"
	"example.com/codegraph/internal/text/limit"
)

// The folders in which toolchains/dart/index.dart shows the host's pub cache and
// Flutter SDK, from the repository's root. In a container they are not there.
const (
	pubCache = "../pub/"
	flutter  = "../flutter/"
)

// largestLock is many times what an application's takes.
const largestLock = 2 << 20

// A lockedPackage is an entry of pubspec.lock.
type lockedPackage struct {
	Source      string `yaml:"source"`
	Version     string `yaml:"version"`
	Description any    `yaml:"description"`
}

// locked returns the folder of each package in the lock of the one in root, or of its workspace.
func (all *packages) locked(root string) map[string]string {
	for all.specs[root].Resolution == "workspace" && root != "." {
		root = all.rootOf(root)
	}
	var lock struct {
		Packages map[string]lockedPackage `yaml:"packages"`
	}
	data := lockText(all.tree, path.Join(root, "pubspec.lock"))
	if limit.YAML(data) != nil || yaml.Unmarshal(data, &lock) != nil {
		return nil // reported as a broken manifest
	}
	folders := map[string]string{}
	for name, p := range lock.Packages {
		if base, folder := p.folder(name); base != "" && packageName().MatchString(name) && fs.ValidPath(folder) && !strings.Contains(folder, `\`) {
			folders[name] = base + folder
		}
	}
	return folders
}

// lockText also reads a lock that git ignores, as a library's is.
func lockText(tree *repo.Tree, file string) []byte {
	if f := tree.File(file); f != nil {
		return f.Text
	}
	if info, err := fs.Stat(tree.Disk(), file); err != nil || !info.Mode().IsRegular() || info.Size() > largestLock {
		return nil
	}
	data, _ := fs.ReadFile(tree.Disk(), file) // without it, the packages are reported as unread
	clean, _ := text.Decode(data)
	return clean
}

var (
	packageName   = lazyregexp.New(`^\w+$`)
	notInFileName = lazyregexp.New(`[<>:"\\/|?*%]`)
)

// folder says where pub or Flutter keeps a package.
func (p lockedPackage) folder(name string) (base, folder string) {
	about, _ := p.Description.(map[string]any)
	field := func(key string) string { value, _ := about[key].(string); return value }
	url := strings.TrimSuffix(field("url"), "/")
	switch {
	case p.Source == "hosted":
		server := strings.TrimPrefix(strings.Replace(url, "http://localhost", "localhost", 1), "https://")
		server = notInFileName().ReplaceAllStringFunc(server, func(c string) string { return fmt.Sprint("%", c[0]) })
		return pubCache, path.Join("hosted", server, name+"-"+p.Version)
	case p.Source == "git":
		return pubCache, path.Join("git", strings.TrimSuffix(path.Base(url), ".git")+"-"+field("resolved-ref"), cmp.Or(field("path"), "."))
	case p.Source == "sdk" && name == "sky_engine":
		return flutter, "bin/cache/pkg/sky_engine"
	case p.Source == "sdk":
		return flutter, "packages/" + name
	}
	return "", ""
}

// dependenciesOf returns the name of each package outside the repository, by its folder, and those of the pub cache.
func dependenciesOf(configs map[string]map[string]string) (map[string]string, []runner.Downloads) {
	names := map[string]string{}
	downloads := runner.Downloads{Folder: runner.CacheDir + "/pub", Variable: "PUB_CACHE"}
	for _, dir := range slices.Sorted(maps.Keys(configs)) {
		for _, name := range slices.Sorted(maps.Keys(configs[dir])) {
			folder := configs[dir][name]
			if inJob, outside := strings.CutPrefix(folder, "../"); outside {
				names[inJob] = name
			}
			if inCache, ok := strings.CutPrefix(folder, pubCache); ok {
				downloads.Files = append(downloads.Files, inCache)
			}
		}
	}
	return names, []runner.Downloads{downloads}
}
