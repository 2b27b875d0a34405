// Package versions says whether a version meets a requirement, by the rules of each package manager.
//
// A query may use it, and so it does no work at start-up.
package versions

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// A Scheme is a way to write versions and ranges.
type Scheme int

// The schemes.
const (
	Go Scheme = iota
	NPM
	Cargo
	Python // PEP 440, with Poetry's operators
	Maven  // with Gradle's forms
)

func (s Scheme) isSemver() bool { return s != Python && s != Maven }

// A version is such as 1.2.0-rc.1. A range may leave out the last of its numbers.
type version struct {
	epoch   int
	numbers []int
	open    bool // a wildcard follows the numbers
	suffix  []qualifier
	local   string // what follows "+"
}

// A qualifier is a part of a suffix. The zero value stands for a release, and pads the shorter of two suffixes.
type qualifier struct {
	rank   int // negative for what comes before a release
	word   string
	number int
}

// Ranks of qualifiers that have no word of their own.
const (
	afterRelease = 1 + iota
	otherWord
	bareNumber
)

var ranks = map[string]int{
	"dev": -6, "a": -5, "alpha": -5, "b": -4, "beta": -4, "m": -3, "milestone": -3,
	"c": -2, "rc": -2, "cr": -2, "pre": -2, "preview": -2, "snapshot": -1,
	"ga": 0, "final": 0, "release": 0, "post": afterRelease, "rev": afterRelease, "r": afterRelease, "sp": afterRelease,
}

const (
	digits  = "0123456789"
	letters = "abcdefghijklmnopqrstuvwxyz"
)

// IsPlain reports whether a text looks like one version, in any scheme.
func IsPlain(text string) bool {
	const longest = 100
	number, rest := span(strings.TrimPrefix(text, "v"), digits)
	return number != "" && len(text) <= longest && strings.Trim(strings.ToLower(rest), digits+letters+".+-_!") == ""
}

// span cuts off the run of characters that a text starts with.
func span(text, characters string) (run, rest string) {
	rest = strings.TrimLeft(text, characters)
	return text[:len(text)-len(rest)], rest
}

func (s Scheme) parse(text string) (v version, ok bool) {
	text = strings.TrimPrefix(strings.TrimSpace(text), "v")
	if epoch, rest, found := strings.Cut(text, "!"); found && s == Python {
		v.epoch, _ = strconv.Atoi(epoch)
		text = rest
	}
	for separator := ""; strings.HasPrefix(text, separator); separator = "." {
		next := text[len(separator):]
		if next != "" && strings.Trim(next, "*xX+.") == "" {
			v.open = true
			return v, true
		}
		run, rest := span(next, digits)
		number, err := strconv.Atoi(run)
		if err != nil {
			break
		}
		v.numbers, text = append(v.numbers, number), rest
	}
	text, v.local, _ = strings.Cut(text, "+")
	if s.isSemver() {
		v.suffix, ok = semverSuffix(text)
	} else {
		v.suffix, ok = s.rankedSuffix(strings.ToLower(text))
	}
	return v, ok && len(v.numbers) > 0
}

func semverSuffix(text string) (suffix []qualifier, ok bool) {
	if text == "" {
		return nil, true
	}
	suffix = []qualifier{{rank: -1}}
	for word := range strings.SplitSeq(text[1:], ".") {
		if number, err := strconv.Atoi(word); err == nil {
			suffix = append(suffix, qualifier{rank: afterRelease, number: number})
		} else {
			suffix = append(suffix, qualifier{rank: otherWord, word: word})
		}
	}
	return suffix, text[0] == '-' && !strings.ContainsAny(text, " ,|")
}

// rankedSuffix reads words that may each have a number, as in "rc1.post2" and "-beta-3".
func (s Scheme) rankedSuffix(text string) (suffix []qualifier, ok bool) {
	const separators = ".-_"
	for text != "" {
		word, rest := span(strings.TrimLeft(text, separators), letters)
		run, after := span(strings.TrimLeft(rest, separators), digits)
		if run != "" {
			rest = after
		}
		rank, known := ranks[word]
		q := qualifier{rank: rank}
		q.number, _ = strconv.Atoi(run)
		switch {
		case known:
		case word+run == "", word != "" && s == Python:
			return nil, false
		case word != "":
			q.rank, q.word = otherWord, word
		case s == Python:
			q.rank = afterRelease
		default:
			q.rank = bareNumber
		}
		suffix, text = append(suffix, q), rest
	}
	return suffix, true
}

func (v version) isPrerelease() bool {
	return slices.ContainsFunc(v.suffix, func(q qualifier) bool { return q.rank < 0 })
}

func (v version) compare(other version) int {
	order := v.compareRelease(other)
	for i := range max(len(v.suffix), len(other.suffix)) {
		a, b := at(v.suffix, i), at(other.suffix, i)
		order = cmp.Or(order, cmp.Compare(a.rank, b.rank), cmp.Compare(a.word, b.word), cmp.Compare(a.number, b.number))
	}
	return order
}

func (v version) compareRelease(other version) int {
	return v.compareFirst(max(len(v.numbers), len(other.numbers)), other)
}

// compareFirst compares the first n numbers.
func (v version) compareFirst(n int, other version) int {
	order := cmp.Compare(v.epoch, other.epoch)
	for i := range n {
		order = cmp.Or(order, cmp.Compare(at(v.numbers, i), at(other.numbers, i)))
	}
	return order
}

// at pads a list with zero values.
func at[T any](list []T, i int) (item T) {
	if i < len(list) {
		item = list[i]
	}
	return item
}
