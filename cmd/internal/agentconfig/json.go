package agentconfig

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

const byteOrderMark = "\uFEFF"

// jsonEntry edits the member "cg" of one object in a file of JSON, with or
// without comments.
//
// An object that is made here has its one member on a new line, and one that was
// there and empty gets it with no space before. That tells them apart later. The
// object that fills an empty file has one space.
func jsonEntry(section, entry string) edit {
	j := jsonFile{section, entry}
	return edit{keepingMark(j.add), keepingMark(j.remove)}
}

type jsonFile struct{ section, entry string }

func keepingMark(change func([]byte) ([]byte, error)) func([]byte) ([]byte, error) {
	return func(text []byte) ([]byte, error) {
		rest, marked := bytes.CutPrefix(text, []byte(byteOrderMark))
		changed, err := change(rest)
		if marked && changed != nil {
			changed = append([]byte(byteOrderMark), changed...)
		}
		return changed, err
	}
}

// parse returns the file's object, and the section if it has one.
func (j jsonFile) parse(text []byte) (root, section *hujson.Value, err error) {
	value, err := hujson.Parse(append(slices.Clip(text), '\n')) // a last comment needs its line end
	if err != nil {
		return nil, nil, errors.New(strings.TrimPrefix(err.Error(), "hujson: "))
	}
	if value.Value.Kind() != '{' {
		return nil, nil, errors.New("it holds no JSON object")
	}
	section = value.Find("/" + j.section)
	if section != nil && section.Value.Kind() != '{' {
		return nil, nil, fmt.Errorf("%q is not an object", j.section)
	}
	return &value, section, nil
}

func (j jsonFile) add(text []byte) ([]byte, error) {
	newline, member := newlineOf(text), `"cg": `+j.entry
	whole := fmt.Sprintf("%q: {%s    %s%[2]s  }", j.section, newline, member)
	if text == nil {
		return []byte("{\n  " + whole + "\n}\n"), nil
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return slices.Concat(text, []byte("{ "+whole+"}")), nil
	}
	root, section, err := j.parse(text)
	switch {
	case err != nil:
		return nil, err
	case section == nil:
		return insertFirst(text, root, whole), nil
	case section.Find("/cg") != nil: // ours, or one that the user wrote
		return text, nil
	}
	return insertFirst(text, section, member), nil
}

// insertFirst gives the member the indentation of the one that was first.
func insertFirst(text []byte, object *hujson.Value, member string) []byte {
	if members := object.Value.(*hujson.Object).Members; len(members) > 0 {
		space := string(members[0].Name.BeforeExtra)
		indent := space[len(strings.TrimRight(space, " \t")):]
		if strings.Contains(space, "\n") {
			indent = newlineOf(text) + indent
		}
		member = indent + member + ","
	}
	return slices.Insert(slices.Clone(text), object.StartOffset+1, []byte(member)...)
}

func (j jsonFile) remove(text []byte) ([]byte, error) {
	if len(bytes.TrimSpace(text)) == 0 {
		return text, nil
	}
	root, section, err := j.parse(text)
	if err != nil || section == nil {
		return text, err
	}
	if entry := section.Find("/cg"); entry == nil || string(text[entry.StartOffset:entry.EndOffset]) != j.entry {
		return text, nil
	}
	switch sole := spaceBeforeSole(root); {
	case !strings.Contains(spaceBeforeSole(section), "\n"):
		return cut(text, section, "cg"), nil
	case strings.Contains(sole, "\n") && len(root.BeforeExtra) == 0 && len(bytes.TrimSpace(root.AfterExtra)) == 0:
		return nil, nil
	case sole == " ":
		return append(append([]byte{}, text[:root.StartOffset]...), text[root.EndOffset:]...), nil
	}
	return cut(text, root, j.section), nil
}

// spaceBeforeSole returns the white space before an object's only member, or ""
// if it holds anything else.
func spaceBeforeSole(value *hujson.Value) string {
	object := value.Value.(*hujson.Object)
	if len(object.Members) != 1 || len(bytes.TrimSpace(slices.Concat(object.Members[0].Name.BeforeExtra, object.AfterExtra))) > 0 {
		return ""
	}
	return string(object.Members[0].Name.BeforeExtra)
}

// cut takes out a member with the white space before it, and one comma.
func cut(text []byte, value *hujson.Value, name string) []byte {
	members := value.Value.(*hujson.Object).Members
	i := slices.IndexFunc(members, func(m hujson.ObjectMember) bool { return m.Name.Value.(hujson.Literal).String() == name })
	from, to := members[i].Name.StartOffset, members[i].Value.EndOffset
	if space := members[i].Name.BeforeExtra; len(bytes.TrimSpace(space)) == 0 {
		from -= len(space)
	}
	text = slices.Clone(text)
	if comma := to + len(members[i].Value.AfterExtra); text[comma] == ',' {
		to = comma + 1
	} else if i > 0 {
		comma = members[i-1].Value.EndOffset + len(members[i-1].Value.AfterExtra)
		return slices.Delete(slices.Delete(text, from, to), comma, comma+1)
	}
	return slices.Delete(text, from, to)
}
