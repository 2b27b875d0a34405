package tool

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"example.com/codegraph/serve/internal/render"
)

// ErrUsage means that a call names no tool, or does not fit the tool's arguments.
var ErrUsage = errors.New("wrong usage")

type usageError string

func (e usageError) Error() string { return string(e) }
func (e usageError) Unwrap() error { return ErrUsage }

func usagef(format string, args ...any) error { return usageError(fmt.Sprintf(format, args...)) }

func list(words []string) string { return strings.Join(words, ", ") }

// A Param is an argument of a tool. It is declared as a field of type string,
// []string, int or bool, whose name in lower case is the argument's, with tags:
//
//	help:"…"        what it means
//	arg:""          it is required, and positional on the command line
//	arg:"words"     the same, and takes all further words there
//	arg:"optional"  positional, but not required
//	arg:"any"       positional, and takes all further words, if there are any
//	enum:"a,b"      the values that it may have
//	default:"3"     its value when it is not given
//	min:"1"         the least value of an int; zero if there is no such tag
type Param struct {
	Name, Help, Default         string
	Zero                        any // of its type
	Enum                        []string
	Positional, Required, Words bool
	min                         int
}

// pageArgs are the arguments that every tool takes.
type pageArgs struct {
	JSON   bool `help:"Print one JSON object."`
	Brief  bool `help:"Give line numbers without source text."`
	Offset int  `help:"Skip this many rows."`
	Limit  int  `help:"Give at most this many rows (default for JSON: 50)." min:"1"`
	Budget int  `help:"Keep a text reply within this many tokens of 4 bytes (default: 2500)." min:"1"`
}

// Params returns the tool's own arguments.
func (t *Tool) Params() []Param { return paramsOf(t.Handler.args) }

// PageParams returns the arguments that every tool takes.
func PageParams() []Param { return paramsOf(reflect.TypeFor[pageArgs]()) }

func paramsOf(args reflect.Type) []Param {
	params := make([]Param, args.NumField())
	for i := range params {
		f := args.Field(i)
		arg, positional := f.Tag.Lookup("arg")
		params[i] = Param{
			Name: strings.ToLower(f.Name), Help: f.Tag.Get("help"), Default: f.Tag.Get("default"), Zero: reflect.Zero(f.Type).Interface(),
			Enum:       strings.FieldsFunc(f.Tag.Get("enum"), func(r rune) bool { return r == ',' }),
			Positional: positional, Required: positional && arg != "optional" && arg != "any", Words: arg == "words" || arg == "any",
		}
		params[i].min, _ = strconv.Atoi(cmp.Or(f.Tag.Get("min"), "0"))
	}
	return params
}

// A Request is a tool with arguments that fit it.
type Request struct {
	Access Access

	tool *Tool
	args any
	page render.Page
}

// Bind checks arguments, given as Go values or as decoded JSON.
func (t *Tool) Bind(given map[string]any) (*Request, error) {
	own, common := t.Params(), PageParams()
	var names []string
	for _, p := range slices.Concat(own, common) {
		names = append(names, p.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if !slices.Contains(names, name) {
			return nil, usagef("%s has no argument %q; its arguments are %s", t.Name, name, list(names))
		}
	}
	args, page := reflect.New(t.Handler.args), new(pageArgs)
	if err := cmp.Or(fill(args.Elem(), own, given), fill(reflect.ValueOf(page).Elem(), common, given)); err != nil {
		return nil, usagef("%s: %v", t.Name, err)
	}
	return &Request{tool: t, args: args.Interface(), page: render.Page(*page)}, nil
}

func fill(args reflect.Value, params []Param, given map[string]any) error {
	for i, p := range params {
		value := given[p.Name]
		if value == nil || value == "" {
			value = p.Default
		}
		if value != "" {
			if err := cmp.Or(p.set(args.Field(i), value), p.checkSize(args.Field(i))); err != nil {
				return err
			}
		}
		if field := args.Field(i); p.Required && (field.IsZero() || field.Kind() == reflect.Slice && field.Len() == 0) {
			return fmt.Errorf("the argument %q is required. %s", p.Name, p.Help)
		}
	}
	return nil
}

// set takes a number or a truth value in quotes too, and one string for a list
// of them: agents send those, and they can mean only one thing.
func (p *Param) set(field reflect.Value, value any) error {
	wrong := func(want string) error {
		return fmt.Errorf("%q must be %s, not %.200s", p.Name, want, fmt.Sprintf("%#v", value))
	}
	switch field.Kind() {
	case reflect.Bool:
		b, err := strconv.ParseBool(fmt.Sprint(value))
		if err != nil {
			return wrong("true or false")
		}
		field.SetBool(b)
	case reflect.Int:
		n, err := strconv.ParseFloat(fmt.Sprint(value), 64)
		if err != nil || n != math.Trunc(n) || n < float64(p.min) {
			return wrong(fmt.Sprintf("a whole number from %d up", p.min))
		}
		field.SetInt(int64(min(n, 1<<28))) // past any real size, and safe to add and multiply
	case reflect.Slice:
		texts, ok := stringsOf(value)
		if !ok {
			return wrong("a list of strings")
		}
		field.Set(reflect.ValueOf(texts))
	default:
		text, ok := value.(string)
		if len(p.Enum) > 0 {
			text = strings.ToLower(text)
			if !slices.Contains(p.Enum, text) {
				return wrong("one of " + list(p.Enum))
			}
		}
		if !ok {
			return wrong("a string")
		}
		field.SetString(text)
	}
	return nil
}

func stringsOf(value any) (texts []string, ok bool) {
	switch value := value.(type) {
	case string:
		return []string{value}, true
	case []string:
		return value, true
	case []any:
		texts = make([]string, len(value))
		for i, item := range value {
			texts[i], ok = item.(string)
			if !ok {
				return nil, false
			}
		}
		return texts, true
	}
	return nil, false
}
