// Package urlpath says how well the URL of a request fits the path of a route, however a framework
// writes that. The indexer asks it within one repository, and a reader between several.
package urlpath

import (
	"net/http"
	"slices"
	"strings"
)

// Hole stands in a text for a part that is known only when the program runs.
const Hole = "\x00"

// AnyMethod stands for every method, or for one that is known only when the program runs.
const AnyMethod = "ANY"

// Shown spells out the holes of a text, as a graph stores them.
func Shown(text string) string { return strings.ReplaceAll(text, Hole, "{?}") }

// Unshown undoes [Shown].
func Unshown(text string) string { return strings.ReplaceAll(text, "{?}", Hole) }

// A Pattern is a route's method and path.
type Pattern struct {
	Method string
	Base   int // how many segments come from the application's settings, which a test seldom applies

	segments []string // Hole for a parameter, or number or uuid
	optional bool     // the last segment may be missing
	open     bool     // any further segments fit
	floating bool     // its prefix is not known, so any segments may come first
	slash    bool     // it ends in one
}

// The parameters that take only some text.
const (
	number = Hole + "number"
	uuid   = Hole + "uuid"
)

// fills reports whether a segment of a request may be the value of a parameter.
func fills(segment, parameter string) bool {
	switch parameter {
	case number:
		return strings.Trim(segment, "0123456789"+Hole) == ""
	case uuid:
		return strings.Trim(segment, "0123456789abcdef-"+Hole) == ""
	}
	return parameter == Hole
}

// PatternOf reads the topic of a framework's route, such as "GET /users/{id}".
func PatternOf(topic, framework string) Pattern {
	method, path, _ := strings.Cut(Unshown(topic), " ")
	p := Pattern{Method: method, slash: strings.HasSuffix(path, "/")}
	p.open = p.slash && framework == "net/http"
	_, path, _ = strings.Cut(path, "/") // a host may come first
	path, p.floating = strings.CutPrefix(path, Hole+"/")
	for _, s := range Segments(path) {
		switch {
		case s == "{$}":
		case s[0] == '*', strings.HasPrefix(s, "{*"), strings.HasPrefix(s, "<path:"), strings.Contains(s, "..."), strings.HasSuffix(s, ":path}"):
			p.open = true
			return p
		case strings.HasPrefix(s, "<int:") && strings.Index(s, ">") == len(s)-1:
			p.segments, p.optional = append(p.segments, number), false
		case strings.HasPrefix(s, "<uuid:") && strings.Index(s, ">") == len(s)-1:
			p.segments, p.optional = append(p.segments, uuid), false
		case strings.HasPrefix(strings.TrimLeft(s, "~@"), ":") || strings.ContainsAny(s, "{<(["+Hole):
			p.segments, p.optional = append(p.segments, Hole), strings.HasSuffix(strings.TrimSuffix(s, "}"), "?") || strings.HasPrefix(s, "[[")
		default:
			p.segments, p.optional = append(p.segments, s), false
		}
	}
	return p
}

// Segments leaves alone a "/" in brackets, as in [^/]+.
func Segments(path string) []string {
	inClass := false
	return strings.FieldsFunc(path, func(r rune) bool {
		inClass = r == '[' || inClass && r != ']'
		return r == '/' && !inClass
	})
}

// An Address is the path that a request asks for.
type Address struct {
	segments []string
	slash    bool // it ends in one
	whole    bool // it is known to start at the root of its server
}

// Takes reports whether the route is for a method.
func (p *Pattern) Takes(method string) bool {
	return method == p.Method || method == AnyMethod || p.Method == AnyMethod || method == http.MethodHead && p.Method == http.MethodGet
}

// Fit scores a request from 1 up, the more the closer the pattern describes it, or gives 0.
// A pattern with nothing but parameters takes only the root, or an address that is whole.
func (p *Pattern) Fit(method string, a Address) (score int) {
	own, segments := p.segments, a.segments
	if p.floating && len(own) > 0 {
		segments = segments[max(len(segments)-len(own), 0):]
	}
	if p.optional && len(segments) == len(own)-1 {
		own = own[:len(segments)]
	}
	if len(segments) < len(own) || len(segments) > len(own) && !p.open || !p.Takes(method) {
		return 0
	}
	literal := len(segments) == 0 || a.whole && !p.open && !p.floating && segments[0] != Hole
	for i, s := range own {
		switch asked := segments[i]; {
		case fills(asked, s):
			score += 16
		case s == asked:
			score, literal = score+32, true
		case couldSpell(asked, s), asked == strings.ToLower(s): // as ASP.NET takes /orders for /Orders
			score, literal = score+24, true
		default:
			return 0
		}
	}
	if !literal {
		return 0
	}
	if !p.open && !p.floating {
		score += 4
	}
	if method == p.Method {
		score += 2
	}
	if a.slash == p.slash {
		score++
	}
	return score + 1
}

// Closeness returns the part of a score that the segments make, without the method and a last slash.
func Closeness(score int) int { return (score + 3) / 4 }

// Bare returns the pattern without its base.
func (p *Pattern) Bare() *Pattern {
	bare := *p
	if !p.floating { // an unknown base is no segment
		bare.segments = p.segments[min(p.Base, len(p.segments)):]
	}
	return &bare
}

// couldSpell reports whether a segment with a known start and an unknown end, such as v{version}
// or users{query}, may be a word.
func couldSpell(segment, word string) bool {
	start, open := strings.CutSuffix(segment, Hole)
	rest, starts := strings.CutPrefix(word, start)
	return open && start != "" && starts && strings.Trim(rest, "0123456789") == ""
}

// Tails returns the pattern without its first segment, without its first two, and so on while a word is left.
func (p *Pattern) Tails() (tails []Pattern) {
	for n := 1; n < len(p.segments) && !isParameter(p.segments[n-1]); n++ {
		tail := *p
		if tail.segments = p.segments[n:]; slices.ContainsFunc(tail.segments, func(s string) bool { return !isParameter(s) }) {
			tails = append(tails, tail)
		}
	}
	return tails
}

func isParameter(segment string) bool { return strings.HasPrefix(segment, Hole) }

// WithoutHost returns the path of an absolute URL, and its host; else the URL itself.
func WithoutHost(url string) (path, host string) {
	scheme, rest, found := strings.Cut(url, "//")
	if !found || scheme != "" && !strings.HasSuffix(scheme, ":") {
		return url, ""
	}
	host, path, _ = strings.Cut(rest, "/")
	host, _, _ = strings.Cut(host[strings.LastIndexByte(host, '@')+1:], ":")
	return "/" + path, host
}

// AddressOf returns the path of a URL, if it has one. Own says that it is sent within the server's process.
func AddressOf(url string, own bool) (a Address, ok bool) {
	path, _ := WithoutHost(url)
	a.whole = own && strings.HasPrefix(path, "/")
	path = strings.TrimLeft(path, Hole) // an unknown base
	a.segments, a.slash = Segments(path), strings.HasSuffix(path, "/")
	return a, path != ""
}

// IsForeign reports whether a URL's host cannot be the server of the repository that requests it.
func IsForeign(url string) bool {
	_, host := WithoutHost(url)
	return strings.Contains(host, ".") && host != "127.0.0.1" && host != "0.0.0.0"
}
