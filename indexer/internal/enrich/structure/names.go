package structure

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/codegraph/internal/graph"
)

const (
	mostLabels  = 3
	longestName = 36 // bytes; a first label may be longer
)

// A tally weighs files, and folders with all that is under them.
type tally map[string]int64

func (t tally) add(file string, weight int64) {
	for ; file != path.Dir(file); file = path.Dir(file) {
		t[file] += weight
	}
	t["."] += weight
}

// nameCommunities names each after the weightiest folders and files that are its own.
// A file weighs by its lines and by its users.
func (s *survey) nameCommunities(members [][]*graph.File) {
	all, owns := tally{}, make([]tally, len(members))
	for i, files := range members {
		owns[i] = tally{}
		for _, f := range files {
			weight := int64(f.Lines) + 1 + 20*int64(s.Places[f.Key-1].In)
			all.add(f.Path, weight)
			owns[i].add(f.Path, weight)
		}
	}
	labels, bearers := make([][]string, len(members)), map[string]int{}
	for i, own := range owns {
		labels[i], s.Communities[i].Folder = own.landmarks(all)
		for _, place := range labels[i] {
			bearers[stem(place)]++
		}
	}
	taken := map[string]int{}
	for i, places := range labels {
		var name string
		for j, place := range places {
			label := labelOf(place, bearers[stem(place)] > 1)
			if j == 0 {
				name = label
			} else if len(name)+len(label) < longestName && !repeats(name, label) {
				name += ", " + label
			}
		}
		taken[name]++
		if taken[name] > 1 {
			name += " (" + strconv.Itoa(taken[name]) + ")"
		}
		s.Communities[i].Name = name
	}
}

// repeats reports whether a label has a word that the name has already, in any case or number.
func repeats(name, label string) bool {
	words := func(text string) []string {
		all := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return strings.ContainsRune(", /", r) })
		for i := range all {
			all[i] = strings.TrimSuffix(all[i], "s")
		}
		return all
	}
	said := words(name)
	return slices.ContainsFunc(words(label), func(word string) bool { return slices.Contains(said, word) })
}

// landmarks returns the few paths that make up most of a community, and the deepest
// folder that holds most of it. A folder stands for its files if it is mostly the community's.
func (t tally) landmarks(all tally) (places []string, home string) {
	children := map[string][]string{}
	for _, place := range slices.Sorted(maps.Keys(t)) {
		if place != "." {
			children[path.Dir(place)] = append(children[path.Dir(place)], place)
		}
	}
	// narrow passes over the folders that hold little besides one other.
	narrow := func(folder string) string {
		for {
			i := slices.IndexFunc(children[folder], func(c string) bool { return children[c] != nil && t[c]*10 >= t[folder]*8 })
			if i < 0 {
				return folder
			}
			folder = children[folder][i]
		}
	}
	for queue := slices.Clone(children["."]); len(queue) > 0; queue = queue[1:] {
		switch place := queue[0]; {
		case children[place] == nil:
			places = append(places, place)
		case t[place]*10 >= all[place]*6 && !isVague(path.Base(narrow(place))):
			places = append(places, narrow(place))
		case t[place]*10 >= all[place]*6 && len(children[narrow(place)]) > 1 && strings.Contains(narrow(place), "/"):
			places = append(places, narrow(place))
		default:
			queue = append(queue, children[place]...)
		}
	}
	slices.SortStableFunc(places, func(a, b string) int { return cmp.Compare(t[b], t[a]) })
	n, covered := 0, int64(0)
	for ; n < min(len(places), mostLabels) && covered*10 < t["."]*7; n++ {
		covered += t[places[n]]
	}
	return places[:n], narrow(".")
}

// labelOf gives a path its last name, after that of a folder above if it would not tell enough.
func labelOf(place string, shared bool) string {
	label := stem(place)
	for folder := path.Dir(place); (shared || isVague(label)) && folder != "."; folder = path.Dir(folder) {
		switch above := path.Base(folder); {
		case isVague(above) || above == label:
		case slices.Contains([]string{"index", "__init__", "mod", "src", "lib"}, label):
			return above
		default:
			return above + "/" + label
		}
	}
	return label
}

// vague are the names that say nothing of what a folder or a file is about.
const vague = " __init__ base cmd common core helpers index internal lib main mod packages pkg shared source src types util utils v1 v2 v3 "

func isVague(name string) bool { return strings.Contains(vague, " "+name+" ") }

// stem returns a path's last name up to its first dot.
func stem(place string) string {
	name := path.Base(place)
	if i := strings.IndexByte(name[1:], '.'); i >= 0 {
		return name[:i+1]
	}
	return name
}

// subject returns the stem of the file that a test is named after.
func subject(test string) string {
	name := strings.TrimPrefix(stem(test), "test_")
	for _, suffix := range []string{"_test", "_spec", "Test", "Tests"} {
		name = strings.TrimSuffix(name, suffix)
	}
	return name
}
