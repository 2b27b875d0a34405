package msbuild

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"example.com/codegraph/indexer/internal/lazyregexp"
)

// Properties can double each other, so a project gets a bound on the text that it expands to, and on nesting.
const (
	mostWork   = 16 << 20
	maxNesting = 32
)

// expand replaces each $(…). What it cannot work out is empty, as a property is that was never set.
func (p *Project) expand(text string) string {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(text, "$(")
		out.WriteString(before)
		inner, after, closed := cutClosing(rest)
		if !found || !closed || p.work > mostWork {
			return out.String()
		}
		value := p.value(strings.TrimSpace(inner))
		out.WriteString(value)
		text, p.work = after, p.work+len(value)+len(inner)
	}
}

// cutClosing cuts a text at the parenthesis that closes one before it.
func cutClosing(text string) (inner, after string, ok bool) {
	for i, depth := 0, 0; i < len(text) && depth < maxNesting; i++ {
		switch {
		case text[i] == '(':
			depth++
		case text[i] == ')' && depth == 0:
			return text[:i], text[i+1:], true
		case text[i] == ')':
			depth--
		}
	}
	return "", "", false
}

// step matches a property, a static function or a method, up to its arguments.
var step = lazyregexp.New(`^(?:\[[\w.]+\]::|\.)?([\w-]+)(\(?)`)

// value works out what stands in $(…), such as Name.ToLower().EndsWith('x') or [MSBuild]::F(a).
func (p *Project) value(text string) (value string) {
	for text != "" {
		match := step().FindStringSubmatch(text)
		if match == nil {
			return ""
		}
		name, sign := strings.ToLower(match[1]), text[0]
		var args [3]string
		if text = text[len(match[0]):]; match[2] != "" {
			var list string
			list, text, _ = cutClosing(text)
			copy(args[:], p.arguments(list))
		}
		switch sign {
		case '[':
			value = p.function(name, args)
		case '.':
			value = p.method(value, name, args)
		default:
			value = p.property(name)
		}
	}
	return value
}

func (p *Project) arguments(list string) (args []string) {
	for in := (scanner{p, list}); in.rest != ""; in.take(",") {
		before := in.rest
		if args = append(args, in.operand(",")); in.rest == before && before[0] != ',' {
			break
		}
	}
	return args
}

func (p *Project) property(name string) string {
	switch name {
	case "msbuildthisfiledirectory":
		return Rooted(path.Dir(p.file)) + "/"
	case "msbuildthisfile":
		return path.Base(p.file)
	case "msbuildthisfilefullpath":
		return Rooted(p.file)
	}
	return p.properties[name]
}

func (p *Project) method(text, name string, args [3]string) string {
	switch name {
	case "startswith":
		return strconv.FormatBool(strings.HasPrefix(text, args[0]))
	case "endswith":
		return strconv.FormatBool(strings.HasSuffix(text, args[0]))
	case "contains":
		return strconv.FormatBool(strings.Contains(text, args[0]))
	case "equals":
		return strconv.FormatBool(text == args[0])
	case "tolower", "tolowerinvariant":
		return strings.ToLower(text)
	case "toupper", "toupperinvariant":
		return strings.ToUpper(text)
	case "trim":
		return strings.TrimSpace(text)
	case "replace":
		if p.work += len(text) + strings.Count(text, args[0])*len(args[1]); p.work <= mostWork {
			return strings.ReplaceAll(text, args[0], args[1])
		}
	}
	return ""
}

func (p *Project) function(name string, args [3]string) string {
	switch name {
	case "getpathoffileabove":
		if file := p.files.above(Resolve(path.Dir(p.file), args[1]), args[0]); file != "" {
			return Rooted(file)
		}
	case "getdirectorynameoffileabove":
		if file := p.files.above(Resolve(path.Dir(p.file), args[0]), args[1]); file != "" {
			return Rooted(path.Dir(file))
		}
	case "combine", "getfullpath", "normalizepath":
		return strings.TrimRight(strings.Join(args[:], "/"), "/") + lastSlash(args[0]+args[1]+args[2])
	case "normalizedirectory", "ensuretrailingslash":
		return strings.Join(args[:], "/")
	case "valueordefault":
		return cmp.Or(args[0], args[1])
	case "istargetframeworkcompatible":
		return strconv.FormatBool(ParseFramework(args[0]).Accepts(ParseFramework(args[1])))
	case "gettargetframeworkidentifier":
		return ParseFramework(args[0]).Line
	case "gettargetframeworkversion":
		return ParseFramework(args[0]).Version()
	case "isosplatform":
		return strconv.FormatBool(strings.EqualFold(args[0], "linux"))
	}
	if sign := versionTests[name]; sign != "" {
		return strconv.FormatBool(compare(args[0], sign, args[1]))
	}
	return ""
}

var versionTests = map[string]string{"versiongreaterthan": ">", "versiongreaterthanorequals": ">=", "versionlessthan": "<", "versionlessthanorequals": "<="}

func lastSlash(name string) string { return name[len(strings.TrimRight(name, `/\`)):] }
