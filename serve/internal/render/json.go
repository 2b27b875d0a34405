package render

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"strings"

	"example.com/codegraph/internal/graph"
	"example.com/codegraph/serve/internal/query"
)

// An object keeps its members in order.
type object []query.Field

func (o *object) set(name string, value any) { *o = append(*o, query.Field{Name: name, Value: value}) }

func asJSON(v *query.View, r *Reply, p Page) (string, error) {
	limit := cmp.Or(p.Limit, DefaultLimit)
	rows, total := []object{}, 0
	var sections object
	for _, w := range windows(r, p.Offset, limit) {
		shown := make([]object, 0, w.to-w.from)
		for i := w.from; i < w.to; i++ {
			shown = append(shown, rowObject(v, &w.Rows[i], w.Style, p.Brief))
		}
		if w.Name == "" {
			rows, total = append(rows, shown...), total+w.total()
		} else {
			sections.set(w.Name, object{{Name: "total", Value: w.total()}, {Name: "rows", Value: shown}})
		}
	}
	if r.Table != nil {
		rows, total = r.Table.objects(p.Offset, limit), r.Table.total()
	}
	var next any
	if p.Offset+limit < total {
		next = p.Offset + limit
	}
	var reply object
	reply.set("digest", v.Digest)
	reply.set("total", total)
	reply.set("next_offset", next)
	reply.set("notes", append([]string{}, r.Notes...))
	reply = append(reply, r.Fields...)
	reply.set("rows", rows)
	if sections != nil {
		reply.set("sections", sections)
	}
	return encode(reply)
}

// Several makes one object of the replies for several targets.
func Several(replies []string) string {
	return `{"replies":[` + strings.ReplaceAll(strings.Join(replies, ","), "\n", "") + "]}\n"
}

func rowObject(v *query.View, r *query.Row, style Style, brief bool) object {
	s, file := v.Symbol(r.Symbol), r.File.Path
	if r.Line == 0 {
		file = "" // a dependency's symbol has none
	}
	if r.Symbol == 0 && r.Today { // in a file that is new
		s = &graph.Symbol{Path: file, Name: path.Base(file), Kind: graph.KindFile}
	}
	o := make(object, 0, 12)
	o.set("id", cmp.Or(s.ID(), file))
	o.set("name", s.Name)
	o.set("kind", string(s.Kind))
	if !v.DB.IsAlone() && file != "" {
		o.set("repository", cmp.Or(r.File.Repository, v.DB.Local.Name))
	}
	o.set("file", file)
	o.set("line", r.Line)
	o.set("col", r.Col)
	if r.IsUse() {
		o.set("use", r.Use.String())
	} else if r.From != 0 {
		o.set("start_line", r.From)
		o.set("end_line", r.To)
	}
	o.set("confidence", r.Confidence.String())
	switch {
	case brief, style == Paths:
	case style == Source:
		o.set("text", cmp.Or(string(v.Text(r.File).Range(r.From, r.To)), s.Signature))
	case style.showsEdits():
		o.set("text", editText(v, r, style))
	default:
		o.set("text", rowText(v, r))
	}
	if style == Hits && r.From != 0 && !brief {
		o.set("context", string(v.Text(r.File).Range(r.From, r.To)))
	}
	if style == Calls {
		callee := v.Symbol(r.Used)
		o.set("callee", callee.ID())
		for _, at := range v.Present([]query.Row{v.SymbolRow(callee)}) {
			if at.Line != 0 {
				o.set("callee_file", at.File.Path)
				o.set("callee_line", at.Line)
			}
		}
	}
	return append(o, r.Fields...)
}

// MarshalJSON implements [json.Marshaler]. A line end follows each name and value.
func (o object) MarshalJSON() ([]byte, error) {
	out := bytes.NewBufferString("{")
	parts := json.NewEncoder(out)
	parts.SetEscapeHTML(false)
	for i, member := range o {
		if i > 0 {
			out.WriteByte(',')
		}
		errName := parts.Encode(member.Name)
		out.WriteByte(':')
		if err := cmp.Or(errName, parts.Encode(member.Value)); err != nil {
			return nil, err
		}
	}
	return append(out.Bytes(), '}'), nil
}

// encode writes one line, and escapes the control characters that package json lets through.
func encode(o object) (string, error) {
	data, err := o.MarshalJSON()
	var line strings.Builder
	for _, r := range strings.ReplaceAll(string(data), "\n", "") {
		if isControl(r) {
			fmt.Fprintf(&line, `\u%04x`, r)
		} else {
			line.WriteRune(r)
		}
	}
	return line.String() + "\n", err
}
