package clang

import (
	"encoding/json"
	"io/fs"
	"path"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/repo"
	"example.com/codegraph/internal/language/lexical"
	"example.com/codegraph/internal/text"
)

const databaseName = "compile_commands.json"

// An entry is one command of a compilation database.
type entry struct {
	Directory string   `json:"directory"`
	File      string   `json:"file"`
	Command   string   `json:"command"`
	Arguments []string `json:"arguments"`
}

// readDatabases returns the harmless flags of each file that a database lists.
// A database that cannot be read leaves its files to be guessed at.
func readDatabases(tree *repo.Tree) map[string][]string {
	compiled := map[string][]string{}
	for _, name := range databasesOf(tree) {
		entries, err := readDatabase(tree, name)
		if err != nil {
			continue
		}
		for i := range entries {
			e := &entries[i]
			e.Directory = slashed(e.Directory)
			if !path.IsAbs(e.Directory) {
				e.Directory = path.Join(slashed(tree.Root), path.Dir(name), e.Directory)
			}
			e.File = e.absolute(e.File)
		}
		root := rootOf(tree, entries)
		for _, e := range entries {
			if file, ok := strings.CutPrefix(e.File, root+"/"); ok && tree.File(file) != nil && compiled[file] == nil {
				compiled[file] = e.flags(root)
			}
		}
	}
	return compiled
}

// readDatabase fails only on one that does not parse. Most of [databasesOf] are no file, and have no entries.
func readDatabase(tree *repo.Tree, name string) (entries []entry, fault error) {
	if data, err := fs.ReadFile(tree.Disk(), name); err == nil {
		data, _ = text.Decode(data)
		fault = json.Unmarshal(data, &entries)
	}
	return entries, fault
}

// Faults says of each compilation database that does not parse why not.
func Faults(tree *repo.Tree) map[string]error {
	faults := map[string]error{}
	if slices.ContainsFunc(tree.Files, func(f *repo.File) bool { return lexical.Among(f.Language, "c cpp objc") }) {
		for _, name := range databasesOf(tree) {
			_, faults[name] = readDatabase(tree, name)
		}
	}
	return faults
}

// databasesOf lists where a database may be, ignored or not.
func databasesOf(tree *repo.Tree) []string {
	names := []string{databaseName}
	for _, pattern := range []string{"build*", "build/*", "cmake-build-*", "out", "out/build/*"} {
		found, _ := fs.Glob(tree.Disk(), pattern+"/"+databaseName) // the patterns are well formed
		names = append(names, found...)
	}
	for _, f := range tree.Files {
		if path.Base(f.Path) == databaseName && !slices.Contains(names, f.Path) && !hasFolder(f.Path, "testdata", "fixtures") {
			names = append(names, f.Path)
		}
	}
	return names
}

// slashed makes a path of any system look like one of Unix.
func slashed(name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	if len(name) > 1 && name[1] == ':' {
		return "/" + name
	}
	return name
}

func (e *entry) absolute(name string) string {
	name = slashed(name)
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(e.Directory, name)
}

// rootOf returns where the repository lay when a database was written: the
// folder under which most of its files are the tree's.
func rootOf(tree *repo.Tree, entries []entry) (best string) {
	votes := map[string]int{}
	for _, e := range entries {
		for i := range len(e.File) {
			if e.File[i] != '/' || tree.File(e.File[i+1:]) == nil {
				continue
			}
			votes[e.File[:i]]++
			if votes[e.File[:i]] > votes[best] {
				best = e.File[:i]
			}
		}
	}
	return best
}

// flags keeps what changes the meaning of the code, and can neither load, run
// nor write anything. Paths are made relative to root; those outside it are dropped.
func (e *entry) flags(root string) []string {
	words, flags := e.Arguments, []string{}
	if words == nil {
		words = shellWords(e.Command)
	}
	for i := 1; i < len(words); i++ {
		word := words[i]
		option := prefixOf(word, "-D", "-U", "-I", "-isystem", "-iquote", "-idirafter", "-include-pch", "-include", "-x")
		value := word[len(option):]
		if option != "" && value == "" && i+1 < len(words) {
			i++
			value = words[i]
		}
		switch option {
		case "":
			if isHarmless(word) {
				flags = append(flags, word)
			}
		case "-D", "-U":
			if value != "" && inWord(value[0]) {
				flags = append(flags, option+value)
			}
		case "-x":
			if slices.Contains([]string{plainC, cxx, objC, objCxx}, value) {
				flags = append(flags, option+value)
			}
		case "-include-pch":
		default:
			if rest, ok := strings.CutPrefix(e.absolute(value)+"/", root+"/"); ok {
				flags = append(flags, option+"./"+strings.TrimSuffix(rest, "/"))
			}
		}
	}
	return flags
}

func prefixOf(word string, prefixes ...string) string {
	for _, prefix := range prefixes {
		if strings.HasPrefix(word, prefix) {
			return prefix
		}
	}
	return ""
}

func isHarmless(flag string) bool {
	if standard := prefixOf(flag, "-std=c++", "-std=gnu++"); standard != "" {
		return lexical.Among(flag[len(standard):], "98 03 0x 11 1y 14 1z 17 2a 20 2b 23 2c 26")
	}
	if standard := prefixOf(flag, "-std=c", "-std=gnu"); standard != "" {
		return lexical.Among(flag[len(standard):], "89 90 99 11 17 18 2x 23")
	}
	return slices.Contains([]string{"-pthread", "-fobjc-arc", "-fms-extensions", "-funsigned-char", "-fno-exceptions", "-fno-rtti"}, flag)
}

// shellWords splits a command as a shell would, without expanding anything.
func shellWords(command string) (words []string) {
	var word []byte
	var quote byte
	for i := 0; i < len(command); i++ {
		switch c := command[i]; {
		case c == '\\' && quote != '\'' && i+1 < len(command) && strings.IndexByte(`\"' `, command[i+1]) >= 0:
			i++
			word = append(word, command[i])
		case quote != 0 && c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case quote != 0 || c > ' ':
			word = append(word, c)
		case word != nil:
			words, word = append(words, string(word)), nil
		}
	}
	if word != nil {
		words = append(words, string(word))
	}
	return words
}
