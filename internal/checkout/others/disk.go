package others

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/codegraph/internal/checkout/config"
)

const suffix = ".db.zst"

// DefaultTags are those that stand for a repository, the likeliest first.
var DefaultTags = []string{"main", "master", "latest"}

// onDisk returns the artifacts that an entry with a path leads to.
func (l *List) onDisk(entry Source) []Source {
	found := l.within(entry, 2)
	if len(found) == 0 {
		return []Source{entry.failed(&Fault{"a folder with no artifact", "run `cg index` there, or put *.db.zst files in it"})}
	}
	for i := range found {
		if len(found) > 1 && entry.name != "" { // each of a folder has the name in front of its own
			found[i].name, found[i].words = "", []string{entry.name + "-" + found[i].words[0]}
		}
	}
	return found
}

// within returns s if it is no folder, and otherwise the artifacts as far as depth below it.
func (l *List) within(s Source, depth int) []Source {
	if !l.admits(s) {
		return []Source{s.failed(Untrusted)}
	}
	if stat := l.looks.at(s.Path); stat == nil || !stat.IsDir() || depth == 0 {
		return []Source{s}
	}
	entries, err := os.ReadDir(s.Path)
	if err != nil {
		return []Source{s.failed(Unreadable(err))}
	}
	var own, found []Source
	if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == config.ArtifactDir }) {
		own = l.within(s.child(config.ArtifactDir).child(config.ArtifactName), 0)
		switch {
		case own[0].Fault == nil && l.looks.at(own[0].Path) == nil:
			own[0].Fault = &Fault{Missing.Cause, "run `cg index` in that checkout"}
		case s.Path != l.options.Root || depth < 2: // "." is named for what else it holds
			return own
		}
	}
	if latest := latestPushed(entries); latest != "" {
		one := s.child(latest)
		one.words = s.words
		return l.within(one, 0)
	}
	for _, e := range entries {
		child := s.child(e.Name())
		switch {
		case strings.HasPrefix(e.Name(), "."):
		case isArtifactName(e.Name(), depth == 2):
			found = append(found, l.within(child, 0)...)
		case depth == 2 && (e.IsDir() || e.Type()&(fs.ModeSymlink|fs.ModeIrregular) != 0 && !l.isFile(child)):
			found = append(found, l.within(child, 1)...)
		}
	}
	if found == nil {
		return own
	}
	return found
}

// admits asks the system only about a path that is spelled inside the root: on Windows, another could be a server's.
func (l *List) admits(s Source) bool {
	if s.Trusted {
		return true
	}
	rel, err := filepath.Rel(l.options.Root, s.Path)
	return err == nil && filepath.IsLocal(rel) && config.Inside(l.options.Root, s.Path)
}

func (l *List) isFile(s Source) bool {
	if !l.admits(s) {
		return false
	}
	stat := l.looks.at(s.Path)
	return stat != nil && !stat.IsDir()
}

// isArtifactName takes more names right inside the folder that was named than further down.
func isArtifactName(name string, near bool) bool {
	return strings.HasSuffix(name, suffix) ||
		near && (strings.HasSuffix(name, ".db") || strings.HasSuffix(name, ".zst") && !strings.HasSuffix(name, ".tar.zst"))
}

// latestPushed returns the file that stands for a folder in which `cg push` keeps the commits of one repository, or "".
func latestPushed(entries []fs.DirEntry) (name string) {
	var newest fs.FileInfo
	for _, e := range entries {
		if tag, ok := strings.CutSuffix(e.Name(), suffix); ok && isCommit(tag) {
			if info, err := e.Info(); err == nil && (newest == nil || info.ModTime().After(newest.ModTime())) {
				newest = info
			}
		}
	}
	if newest == nil {
		return ""
	}
	for _, tag := range DefaultTags {
		if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == tag+suffix }) {
			return tag + suffix
		}
	}
	return newest.Name()
}

func isCommit(tag string) bool { return len(tag) >= 40 && strings.Trim(tag, "0123456789abcdef") == "" }

func (s Source) child(name string) Source {
	s.From, s.Path = filepath.ToSlash(filepath.Join(s.From, name)), filepath.Join(s.Path, name)
	s.words = wordsOfPath(s.Path)
	return s
}

func (s Source) failed(fault *Fault) Source {
	s.Fault = fault
	return s
}

// Unreadable is the fault of a path that the system refuses.
func Unreadable(err error) *Fault {
	if refusal, ok := errors.AsType[*fs.PathError](err); ok {
		err = refusal.Err
	}
	return &Fault{"unreadable: " + err.Error(), "check the path and its permissions"}
}
