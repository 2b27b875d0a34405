package querytext

import (
	"path"
	"slices"
	"strconv"
	"strings"
)

// A Place is a file that a text names, perhaps as it lies on another machine.
type Place struct {
	Path     string // with "/"
	Line     int32  // zero if none is given; it may be that of another version
	Function string // the last part of the name of a frame's function, or ""
}

// A tracer gathers places line by line. It knows these frames, and any path:line:
//
//	File "/app/x.py", line 3, in f       Python
//	app/x.py:3: in f                     pytest
//	app.(*T).f(0x1) ⏎ /app/x.go:3 +0x1d  Go
//	at T.f (file:///app/x.js:3:9)        V8
//	f@https://host/app/x.js:3:9          Firefox and Safari
//	at com.app.X.f(X.java:3)             the JVM
type tracer struct {
	found    []Place
	inverted []Place // from traces that end with the innermost frame
	previous string
}

// read notes the places in a line. It returns the line with only the base name
// of each, since the folders of another machine are not words of the question.
func (t *tracer) read(line string) (rest string) {
	defer func() { t.previous = line }()
	if p, ok := pythonFrame(line); ok {
		t.inverted = append(t.inverted, p)
		return stemOf(p.Path) + " " + p.Function
	}
	// Later in a path, "@" marks a version or a scope.
	if called, file, ok := strings.Cut(line, "@"); ok && !strings.ContainsAny(called, `/\ `) && !strings.Contains(file, " ") {
		line = "at " + called + " (" + file + ")"
	}
	rest = line
	const mostInLine = 16
	n := 0
	for field := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(" \t\"'`()<>,;|*", r) }) {
		p, ok := placeOf(field)
		if !ok {
			continue
		}
		before, after, _ := strings.Cut(line, field)
		if p.Line == 0 && strings.HasPrefix(after, "(") {
			continue // a function, after the path of its package
		}
		if function, ok := strings.CutPrefix(after, " in "); ok && p.Line > 0 && before == "" {
			p.Function = lastName(function)
			t.inverted = append(t.inverted, p)
		} else {
			t.found = append(t.found, t.withFunction(p, before))
		}
		rest = strings.Replace(rest, field, stemOf(p.Path), 1)
		if n == mostInLine {
			break
		}
		n++
	}
	return rest
}

// withFunction completes a place from what stands before it, if that is a frame.
func (t *tracer) withFunction(p Place, before string) Place {
	switch called, isFrame := strings.CutPrefix(before, "at "); {
	case p.Line == 0:
	case isFrame && strings.HasSuffix(called, " ("):
		called, _, _ = strings.Cut(strings.TrimSuffix(called, " ("), " [as ")
		p.Function = lastName(called)
	case isFrame && strings.HasSuffix(called, "("):
		called = strings.TrimSuffix(called[strings.LastIndexByte(called, '/')+1:], "(") // after the module
		p.Function = lastName(called)
		if parts := strings.Split(called, "."); len(parts) > 2 && !strings.Contains(p.Path, "/") {
			p.Path = path.Join(append(parts[:len(parts)-2], p.Path)...)
		}
	case before == "" && strings.HasSuffix(t.previous, ")"):
		// Go names a closure after the function around it: "f.func1.2".
		called, _, _ = strings.Cut(t.previous[:max(strings.LastIndexByte(t.previous, '('), 0)], ".func")
		p.Function = lastName(called)
	}
	return p
}

func (t *tracer) frames() (n int) {
	for _, p := range slices.Concat(t.inverted, t.found) {
		if p.Line > 0 {
			n++
		}
	}
	return n
}

// places returns the distinct places, the innermost frames first.
func (t *tracer) places() (all []Place) {
	slices.Reverse(t.inverted)
	for _, p := range slices.Concat(t.inverted, t.found) {
		if len(all) < maxPlaces && !slices.Contains(all, p) {
			all = append(all, p)
		}
	}
	return all
}

func pythonFrame(line string) (p Place, ok bool) {
	_, rest, _ := strings.Cut(line, `File "`)
	file, rest, ok := strings.Cut(rest, `", line `)
	if !ok {
		return p, false
	}
	_, function, _ := strings.Cut(rest, ", in ")
	return Place{strings.ReplaceAll(file, `\`, "/"), leadingNumber(rest), lastName(function)}, true
}

// placeOf reads "dir/x.go", "x.go:3:9" or a link to "x.go#L3". A bare "x.go"
// might be a member, so it is left to be read as a name.
func placeOf(field string) (p Place, ok bool) {
	field = strings.ReplaceAll(strings.Trim(field, "[]"), `\`, "/")
	base := strings.LastIndexByte(field, '/') + 1
	if i := strings.IndexAny(field[base:], ":#?"); i >= 0 {
		_, position, _ := strings.Cut(strings.Replace(field[base+i:], "#L", ":", 1), ":")
		field, p.Line = field[:base+i], leadingNumber(position)
	}
	p.Path = strings.TrimRight(field, ".!")
	const longestExtension = len(".svelte")
	ext := path.Ext(p.Path)
	if len(ext) < 2 || len(ext) > longestExtension || isDigit(ext[1]) || ext != strings.ToLower(ext) || len(p.Path) == len(ext) {
		return p, false
	}
	return p, base > 0 || p.Line > 0
}

func stemOf(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

func leadingNumber(s string) int32 {
	n, _ := strconv.ParseInt(s[:len(s)-len(strings.TrimLeft(s, "0123456789"))], 10, 32)
	return int32(n)
}

// lastName returns "f" for "async pkg.(*T).f", and "" for "<module>".
func lastName(called string) string {
	called = strings.TrimSuffix(strings.TrimSpace(called), "[...]")
	name := called[strings.LastIndexAny(called, ". /")+1:]
	if strings.HasPrefix(name, "<") {
		return ""
	}
	return name
}
