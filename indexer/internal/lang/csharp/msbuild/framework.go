package msbuild

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/lazyregexp"
)

// The lines of frameworks, as MSBuild names them.
const (
	classic  = ".NETFramework"
	standard = ".NETStandard"
	core     = ".NETCoreApp"
)

// A Framework is what a name such as net8.0-windows, netstandard2.0 or net472 stands for.
type Framework struct {
	Line     string // "" if the name is not known
	platform string
	release  [4]int
}

var frameworkName = lazyregexp.New(`^net(standard|coreapp|)([\d.]+)(?:-([a-z]+))?`)

// ParseFramework takes a name apart.
func ParseFramework(name string) Framework {
	switch parts := frameworkName().FindStringSubmatch(strings.ToLower(name)); {
	case parts == nil:
		return Framework{}
	case parts[1] == "standard":
		return Framework{Line: standard, release: numbers(parts[2])}
	case !strings.Contains(parts[2], "."):
		return Framework{Line: classic, release: numbers(strings.Join(strings.Split(parts[2], ""), "."))}
	default:
		return Framework{core, parts[3], numbers(parts[2])}
	}
}

// Version returns its number, as in 8.0.
func (f Framework) Version() string {
	return strings.TrimSuffix(fmt.Sprintf("%d.%d.%d", f.release[0], f.release[1], f.release[2]), ".0")
}

func (f Framework) since(release [4]int) bool { return slices.Compare(f.release[:], release[:]) >= 0 }

// Accepts reports whether a project for the framework can use a library for another.
func (f Framework) Accepts(other Framework) bool {
	if f.Line == other.Line {
		return f.since(other.release) && (other.platform == "" || other.platform == f.platform)
	}
	return other.Line == standard && (f.Line == core || f.Line == classic && other.Version() != "2.1")
}

// Newest returns the one of some frameworks that is most like today's .NET on any platform.
func Newest(names []string) string {
	return slices.MaxFunc(names, func(x, y string) int {
		a, b, lines := ParseFramework(x), ParseFramework(y), []string{classic, standard, core}
		return cmp.Or(slices.Index(lines, a.Line)-slices.Index(lines, b.Line), slices.Compare(a.release[:], b.release[:]), len(b.platform)-len(a.platform))
	})
}

// releases lists those of each line, up to the first of the yearly ones.
var releases = map[string]string{
	classic:  "2.0 3.0 3.5 4.0 4.5 4.5.1 4.5.2 4.6 4.6.1 4.6.2 4.7 4.7.1 4.7.2 4.8 4.8.1",
	standard: "1.0 1.1 1.2 1.3 1.4 1.5 1.6 2.0 2.1",
	core:     "1.0 1.1 2.0 2.1 2.2 3.0 3.1",
}

// Constants returns the symbols that the SDK defines for #if.
func (f Framework) Constants() []string {
	const firstYearly, lastYearly = 5, 99
	if f.Line == "" {
		return nil
	}
	line := strings.ToUpper(f.Line[1:])
	name := func(version string) string {
		switch {
		case f.Line == classic:
			return "NET" + strings.ReplaceAll(version, ".", "")
		case f.Line == core && numbers(version)[0] >= firstYearly:
			return "NET" + strings.ReplaceAll(version, ".", "_")
		}
		return line + strings.ReplaceAll(version, ".", "_")
	}
	all, versions := []string{line, name(f.Version())}, strings.Fields(releases[f.Line])
	if f.Line == core && f.release[0] >= firstYearly {
		all = append(all, "NET")
		for major := firstYearly; major <= min(f.release[0], lastYearly); major++ {
			versions = append(versions, fmt.Sprint(major, ".0"))
		}
	}
	for _, version := range versions {
		if f.since(numbers(version)) {
			all = append(all, name(version)+"_OR_GREATER")
		}
	}
	if f.platform != "" {
		all = append(all, strings.ToUpper(f.platform))
	}
	return all
}
