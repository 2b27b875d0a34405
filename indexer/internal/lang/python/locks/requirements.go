package locks

import (
	"path"
	"strings"

	"example.com/codegraph/indexer/internal/lazyregexp"
	"example.com/codegraph/internal/graph"
)

// A Requirement is a line such as `flask[async]>=3.0; python_version > "3.9"`.
type Requirement struct {
	Pin
	Floor string    // the lowest version that it allows, if it names one
	Range string    // as written
	Via   graph.Via // in place of a range
}

var (
	requirement = lazyregexp.New(`^([A-Za-z0-9][\w.-]*)\s*(?:\[[^\]]*\])?\s*(@\s*\S+|\(?\s*[<>=!~][^;]*)?\s*(?:;(.*))?$`)
	lowerBound  = lazyregexp.New(`(===?|>=|~=)\s*([\w.!+*-]+)`)
	comment     = lazyregexp.New(`(?m)(?:^|[ \t])#.*`)
	include     = lazyregexp.New(`^(?:-[rc]|--requirement|--constraint)[\s=]*["']?([^"']+)`)
	egg         = lazyregexp.New(`://\S*[#&]egg=([\w.-]+)`)
	hashOption  = lazyregexp.New(`hash[\s=]+(\S+)`)
)

// ParseRequirement reports false for what names no package, such as a path or a URL.
func ParseRequirement(line string) (Requirement, bool) {
	line, options, _ := strings.Cut(strings.ReplaceAll(line, "\t", " "), " --")
	match := requirement().FindStringSubmatch(strings.TrimSpace(line))
	if match == nil {
		return Requirement{}, false
	}
	var hashes []string
	for _, hash := range hashOption().FindAllStringSubmatch(options, -1) {
		hashes = append(hashes, hash[1])
	}
	r := Requirement{Pin: newPin(match[1], "", strings.TrimSpace(match[3]), hashes)}
	switch address, isDirect := strings.CutPrefix(match[2], "@"); {
	case isDirect && strings.Contains(address, "://") && !strings.Contains(address, "file:"):
		r.Via = graph.ViaURL
	case isDirect:
		r.Via = graph.ViaPath
	default:
		r.Range = strings.Trim(match[2], "() ")
	}
	if bound := lowerBound().FindStringSubmatch(r.Range); bound != nil {
		r.Floor = strings.TrimSuffix(bound[2], ".*")
		if bound[1][0] == '=' && r.Floor == bound[2] {
			r.Version = r.Floor
		}
	}
	return r, true
}

// RequirementsFolder returns the folder that a requirements file serves, or "" for any other file.
func RequirementsFolder(file string) string {
	dir, name := path.Dir(file), path.Base(file)
	switch {
	case path.Ext(name) != ".txt" && path.Ext(name) != ".lock":
		return ""
	case path.Base(dir) == "requirements":
		return path.Dir(dir)
	case strings.Contains(name, "requirements"):
		return dir
	}
	return ""
}

// ParseRequirements returns a file's packages, and the paths that it includes with -r and -c.
func ParseRequirements(file string, text []byte) (required []Requirement, includes []string, _ error) {
	if isConflicted(text) {
		return nil, nil, errConflict
	}
	for line := range strings.Lines(strings.ReplaceAll(comment().ReplaceAllString(string(text), ""), "\\\n", " ")) {
		line = strings.TrimSpace(line)
		if match := include().FindStringSubmatch(line); match != nil {
			includes = append(includes, path.Join(path.Dir(file), match[1]))
		} else if r, ok := ParseRequirement(line); ok {
			required = append(required, r)
		} else if match := egg().FindStringSubmatch(line); match != nil {
			required = append(required, Requirement{Pin: newPin(match[1], "", "", nil), Via: graph.ViaURL})
		}
	}
	return required, includes, nil
}

// Pins returns those of some requirements.
func Pins(required []Requirement) (pins []Pin) {
	for _, r := range required {
		pins = append(pins, r.Pin)
	}
	return pins
}
