// Package others finds the artifacts of other repositories: those that --with names, and those
// in the list "with" of cg.yaml. docs/repositories.md describes both.
//
// It opens no artifact and no connection. Unless it is trusted, the list leads to nothing outside the root.
package others

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/codegraph/internal/checkout/config"
	"example.com/codegraph/internal/text/shell"
)

// Max is how many artifacts can be joined. Each holds a file open.
const Max = 1000

// Options say where to look.
type Options struct {
	Root  string   // the absolute folder whose configuration has the list; "" for none
	Flags []string // each [NAME=]ARTIFACT; a path starts from the working folder
	Trust bool     // the list counts as the user's own
}

// A Source is one artifact, or else an entry that leads to none.
type Source struct {
	From    string // as it was written, and within a folder the path from there; without credentials
	Path    string // absolute; for a reference, that of the pulled copy
	Ref     string // "oci://…", if it comes from a registry
	Listed  bool   // by the repository
	Trusted bool   // the user named it, or trusts the list
	Fault   *Fault

	name  string   // what its entry calls it
	words []string // what else it could be called, the best first
}

// A Fault says why a source gives no graph. It does not name the source, so that equal ones can be told together.
type Fault struct{ Cause, Remedy string }

// The faults that callers tell apart.
var (
	Missing   = &Fault{"not found", "check the path"}
	Untrusted = &Fault{"outside the root, which the repository's own list may not leave", "give --trust, or name it with --with"}
)

// A List is the sources as they were found at one time.
type List struct {
	Sources []Source

	options Options
	looks   looks
}

// Find returns the repository's sources, and then those of the flags.
func Find(options Options) *List {
	l := &List{options: options, looks: looks{since: time.Now()}}
	entries := l.listed()
	for _, flag := range options.Flags {
		s := entryOf(otherOf(flag), "")
		// A flag vouches for the same entry of the list.
		i := slices.IndexFunc(entries, func(e Source) bool { return e.Listed && e.Fault == nil && e.Path == s.Path && e.Ref == s.Ref })
		if i < 0 {
			i, entries = len(entries), append(entries, s)
		}
		entries[i].Trusted, entries[i].name = true, cmp.Or(s.name, entries[i].name)
	}
	for _, s := range entries {
		switch {
		case s.Fault != nil:
			l.Sources = append(l.Sources, s)
		case s.Ref != "":
			l.Sources = append(l.Sources, l.pulled(s))
		default:
			l.Sources = append(l.Sources, l.onDisk(s)...)
		}
	}
	tooMany := &Fault{fmt.Sprintf("at most %d artifacts can be joined", Max), "name fewer"}
	for i := Max; i < len(l.Sources); i++ {
		l.Sources[i].Fault = tooMany
	}
	return l
}

func (l *List) listed() (entries []Source) {
	root := l.options.Root
	if root == "" {
		return nil
	}
	l.looks.at(root)
	file, listed, err := config.Others(root)
	if file != "" {
		l.looks.at(filepath.Join(root, file))
	}
	if err != nil {
		return []Source{{From: cmp.Or(file, root), Listed: true, Fault: &Fault{"list not read: " + err.Error(), "mend the file"}}}
	}
	for _, other := range listed {
		s := entryOf(other, root)
		s.Listed, s.Trusted = true, l.options.Trust
		entries = append(entries, s)
	}
	return entries
}

// otherOf reads a flag. A file may have "=" in its name.
func otherOf(flag string) config.Other {
	name, from, named := strings.Cut(flag, "=")
	if _, err := os.Lstat(flag); err == nil || !named || !config.IsName(name) {
		return config.Other{From: flag}
	}
	return config.Other{Name: name, From: from}
}

// entryOf reads an entry without a look at the disk. A relative path starts from dir.
func entryOf(other config.Other, dir string) Source {
	s := Source{From: other.From, name: other.Name}
	scheme, rest, isAddress := strings.Cut(other.From, "://")
	switch {
	case other.From == "":
		s.From, s.Fault = `--with ""`, &Fault{"empty", "give a file, a folder or an oci:// reference"}
	case !isAddress:
		s.Path = absolute(other.From, dir)
		s.words = wordsOfPath(s.Path)
	case strings.Contains(strings.Replace(rest, "@sha256:", "", 1), "@"):
		s.From = scheme + "://…" + rest[strings.LastIndex(strings.Replace(rest, "@sha256:", ":sha256:", 1), "@"):]
		s.From, _, _ = strings.Cut(s.From, "?")
		s.Fault = &Fault{"written with credentials", "leave them out, and log in with `docker login`"}
	case scheme != "oci":
		s.From, _, _ = strings.Cut(s.From, "?")
		s.Fault = &Fault{"no file, folder or oci:// reference", "get it with `cg pull ADDRESS -o FILE`, and name that file"}
	default:
		s.Ref = strings.TrimRight(other.From, "/")
		s.words = wordsOfRef(s.Ref)
	}
	return s
}

// absolute expands "~", which no shell does in a file or after "=".
func absolute(path, dir string) string {
	if rest, ok := strings.CutPrefix(path, "~"); ok && (rest == "" || os.IsPathSeparator(rest[0])) {
		if home, err := os.UserHomeDir(); err == nil {
			path = home + rest
		}
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}

// PullCommand returns the command that gets a source's artifact from its registry.
func (s *Source) PullCommand() string {
	if s.Listed {
		return "cg pull"
	}
	return shell.Line("cg", "pull", "--with", s.Ref)
}

// IsConfigured reports whether a folder has a configuration, which could hold a list.
func IsConfigured(dir string) bool {
	return slices.ContainsFunc(config.Names, func(name string) bool {
		_, err := os.Lstat(filepath.Join(dir, name))
		return err == nil
	})
}
