package routes

import (
	"cmp"
	"slices"
	"strings"

	"example.com/codegraph/indexer/internal/enrich/values"
	"example.com/codegraph/indexer/internal/lazyregexp"
	"example.com/codegraph/indexer/internal/syntax"
	"example.com/codegraph/internal/graph"
	"example.com/codegraph/internal/graph/urlpath"
	"example.com/codegraph/internal/language/lexical"
)

// A urlReader spells a request's URL and method, as some calls of the functions around it make them.
type urlReader struct {
	*finder
	calls  []*values.Value
	wanted values.Variable // the first parameter that no call gave a value
	row    testCase        // gives it one
}

// A testCase is the values of a test's parameters, by name.
type testCase map[string]*values.Value

// nameMark stands on both sides of a route's name, in the place of the path that the framework builds from it.
const nameMark = "\x01"

const (
	reversers = "reverse reverse_lazy url_for url_path_for"
	fillers   = "replace toString" // they give their receiver's path
)

func (u *urlReader) text(v *values.Value) string { return v.TextWith(u.spell) }

func (u *urlReader) spell(v *values.Value, text func(*values.Value) string) (string, bool) {
	switch {
	case v.Name() == "":
		return "", false
	case u.helped(v) != "":
		return nameMark + u.helped(v) + nameMark, true
	case v.IsCall():
		return u.result(v, text)
	case v.Receiver().Is("http HttpMethod Method"):
		return strings.TrimPrefix(v.Name(), "Method"), true
	}
	x := v.Variable()
	function := x.Function()
	if function == nil {
		if x.Assigned() == nil && x.Value() != nil && isTest(x.File.File) { // a field that a set-up method fills
			return text(x.Value()), true
		}
		return "", false
	}
	for _, call := range u.calls {
		if given := cmp.Or(x.Given(call), x.Default()); call.Symbol() == function && given != nil {
			return text(given), true
		} else if call.Symbol() == function {
			return values.Hole, true
		}
	}
	if u.wanted.File == nil {
		u.wanted = x
	} else if u.wanted.Function() == function && u.row[x.Name()] != nil {
		return text(u.row[x.Name()]), true
	}
	return values.Hole, true
}

// helped returns the name of the route that a helper such as edit_post_path stands for, else "".
func (x *finder) helped(v *values.Value) string {
	i := strings.LastIndex(v.Name(), "_")
	isMeant := func(rt route) bool {
		return lexical.Among(v.Name()[i:], rt.router.framework.helpers) && rt.at.File.Language == v.File.Language
	}
	if i < 0 || !slices.ContainsFunc(x.namedRoutes[v.Name()[:i]], isMeant) || v.Variable().File != nil {
		return ""
	}
	return v.Name()[:i]
}

// result spells what a call gives, if it builds a URL.
func (u *urlReader) result(call *values.Value, text func(*values.Value) string) (string, bool) {
	s := call.Symbol()
	switch {
	case call.Is(reversers) && call.Arg(0) != nil, call.Is(reversers) && call.Option("viewname endpoint") != nil:
		return nameMark + text(cmp.Or(call.Option("viewname endpoint"), call.Arg(0))) + nameMark, true
	case call.Is("route") && (s == nil || s.External()) && call.Arg(0) != nil:
		return nameMark + text(call.Arg(0)) + nameMark, true
	case call.Is(fillers) && call.Receiver().Name() != "":
		return text(call.Receiver()), true
	case call.Is(fillers) && call.Literal() != nil:
		return text(call.Literal()), true
	case call.Is("parse create") && call.Receiver().Is("Uri URI"), call.Is("URI Uri URL") && len(call.Positional()) == 1:
		return text(call.Arg(0)), true
	case call.Is("URL") && len(call.Positional()) == 2 && lexical.Among(call.File.Language, scripts):
		return resolved(text(call.Arg(1)), text(call.Arg(0))), true
	case call.Is("JoinPath") && call.Receiver().Is("url") && call.Receiver().Variable().File == nil:
		path := ""
		for _, arg := range call.Positional() {
			path = join(path, text(arg))
		}
		return path, true
	case call.Is("urljoin") && call.Arg(1) != nil:
		return resolved(text(call.Arg(0)), text(call.Arg(1))), true
	case call.Is("format") && call.Literal() != nil:
		return filled(text(call.Literal()), call.Positional(), text), true
	case call.Is("format") && s != nil && s.Path == graph.ExternalPrefix+"std": // Rust's macro
		return filled(text(call.Arg(0)), call.Positional()[min(1, len(call.Positional())):], text), true
	case call.Is("format") && call.Receiver().Is("String"):
		return verb().ReplaceAllLiteralString(text(call.Arg(0)), values.Hole), true
	case s == nil || s.External() || !s.Kind.Callable():
		return "", false
	}
	results := u.Results(s)
	if len(results) != 1 {
		return "", false
	}
	u.calls = append(slices.Clip(u.calls), call)
	spelled := text(results[0])
	u.calls = u.calls[:len(u.calls)-1]
	return spelled, strings.ContainsAny(spelled, "/"+nameMark)
}

// resolved returns what a reference means beside a base URL: it takes the place of the whole path, or of the last segment.
func resolved(base, reference string) string {
	path, host := urlpath.WithoutHost(base)
	switch {
	case strings.Contains(reference, "://"), strings.HasPrefix(reference, values.Hole): // the latter may be a whole URL too
		return reference
	case host == "":
	case strings.HasPrefix(reference, "/"):
		base = strings.TrimSuffix(base, path)
	default:
		base = strings.TrimSuffix(base, path[strings.LastIndexByte(path, '/'):])
	}
	return join(base, reference)
}

// filled puts values in the places of a template's {}, and makes holes of its other fields.
func filled(template string, args []*values.Value, text func(*values.Value) string) string {
	for _, arg := range args {
		template = strings.Replace(template, "{}", text(arg), 1)
	}
	return field().ReplaceAllLiteralString(template, values.Hole)
}

// method returns a request's HTTP method.
func (u *urlReader) method(r request) string {
	c, given := r.call, r.call.Option(r.rule.methods)
	switch r.rule.method {
	case byChain:
		return u.builtMethod(c)
	case byBody:
		if given == nil && cmp.Or(c.Option("data"), c.Arg(1)) != nil {
			return "POST"
		} else if given == nil {
			return "GET"
		}
	case byReceiver:
		c = c.Receiver()
		given = c.Arg(0)
	case byNextArgument:
		given = c.Arg(r.rule.path + 1)
	case byArgument:
		given = cmp.Or(c.Option("method"), c.Arg(r.rule.path-1))
		fallthrough
	default:
		if method := methodsOf(c, r.rule)[0]; method != anyMethod {
			return method
		}
	}
	if given == nil {
		return methodIn(c.Name())
	}
	return methodIn(u.text(given))
}

// casesOf returns the cases in which pytest's parametrize gives a test's parameter a value.
func casesOf(parameter values.Variable) (cases []testCase) {
	test := parameter.Function()
	if test.Flags&graph.Decorated == 0 || !isTest(parameter.File.File) {
		return nil
	}
	for _, c := range parameter.File.NamesOn(test.StartLine, test.Line) {
		if !c.Is("parametrize") || c.Arg(1) == nil {
			continue
		}
		names := strings.Fields(strings.ReplaceAll(strings.Join(texts(c.Arg(0)), " "), ",", " "))
		if !slices.Contains(names, parameter.Name()) {
			continue
		}
		for _, row := range itemsOf(c.Arg(1)) {
			columns, own := []*values.Value{row}, testCase{}
			if row.Is("param") {
				columns = row.Positional()
			} else if len(names) > 1 && row.Has(syntax.Items) {
				columns = row.Parts()
			}
			for i, value := range columns[:min(len(columns), len(names))] {
				own[names[i]] = value
			}
			cases = append(cases, own)
		}
	}
	return cases
}

// routeName returns the name that a URL is built from, if it is nothing more than that and a query.
func routeName(url string) (name string, ok bool) {
	parts := strings.Split(strings.Trim(url, values.Hole), nameMark)
	if len(parts) != 3 || parts[0]+parts[2] != "" {
		return "", false
	}
	return parts[1], true
}

var (
	verb  = lazyregexp.New(`%[a-z]`)
	field = lazyregexp.New(`\{\w*\}`)
	mark  = lazyregexp.New(`\{\w+\}|\x01[^\x01]*\x01?`)
)

// withoutMarks makes a hole of each route's name, and of each {field} that the client fills.
func withoutMarks(url string) string { return mark().ReplaceAllLiteralString(url, values.Hole) }
