package java

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"example.com/codegraph/internal/language/lexical"
)

// A sourceSet is a folder in a module's src, such as main, debug or jvmTest. With no name it is the whole module.
// Only a build that runs knows how the sets depend on each other, so that is told from Gradle's conventions for their names.
type sourceSet struct{ module, name string }

// otherPlatforms are the words that Kotlin's targets and their usual groups start with, where neither is the JVM.
const otherPlatforms = "apple darwin ios js linux macos mingw native posix tvos unix wasm watchos web windows"

func sourceSetOf(file string) string {
	_, rest, _ := strings.Cut("/"+file, "/src/")
	for strings.Contains(rest, "/src/") {
		_, rest, _ = strings.Cut(rest, "/src/")
	}
	if name, _, isFolder := strings.Cut(rest, "/"); isFolder {
		return name
	}
	return ""
}

func (s sourceSet) String() string {
	if s.name == "" {
		return s.module
	}
	return s.module + "/src/" + s.name
}

func (s sourceSet) compare(other sourceSet) int {
	return cmp.Or(strings.Compare(s.module, other.module), strings.Compare(s.name, other.name))
}

// words splits a name such as androidHostTest, in lower case.
func (s sourceSet) words() []string {
	var spaced strings.Builder
	for _, r := range s.name {
		if unicode.IsUpper(r) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	return strings.Fields(spaced.String())
}

// isOfOtherPlatform reports whether a Kotlin file is compiled only for targets whose libraries the JVM's compiler cannot read.
func isOfOtherPlatform(file string) bool {
	if !isKotlinFile(file) {
		return false
	}
	words := sourceSet{name: sourceSetOf(file)}.words()
	if len(words) < 2 || !lexical.Among(words[len(words)-1], "main test") {
		return false
	}
	switch words[0] {
	case "non":
		return words[1] == "jvm"
	case "android":
		return words[1] == "native"
	}
	return lexical.Among(words[0], otherPlatforms) && !slices.Contains(words, "jvm") && !slices.Contains(words, "android")
}

// sees returns those of a module's other sets that settle a name which several declare, nearest first.
// Another platform's or variant's do not, nor another module's tests.
func (s sourceSet) sees(sets []sourceSet) (seen []sourceSet) {
	own := s.words()
	distance := func(other sourceSet) int {
		words := other.words()
		isTest := slices.Contains(words, "test")
		switch {
		case other == s, isTest && (other.module != s.module || !slices.Contains(own, "test")):
			return 0
		case other.name == "main":
			return 100
		case !slices.ContainsFunc(words, func(word string) bool { return word != "main" && !slices.Contains(own, word) }):
			return 100 - len(words) // jvmMain for jvmTest; test and debug for testDebug
		case words[0] == "common":
			return 101
		case other.name == "jvmMain" && !slices.Contains(own, "android"):
			return 102
		}
		return 0
	}
	seen = slices.DeleteFunc(slices.Clone(sets), func(other sourceSet) bool { return distance(other) == 0 })
	slices.SortStableFunc(seen, func(a, b sourceSet) int { return distance(a) - distance(b) })
	return seen
}
