package header

import (
	"slices"
	"strings"

	"example.com/codegraph/internal/language"
	"example.com/codegraph/internal/language/lexical"
	"example.com/codegraph/internal/text/lines"
)

// An Overload is what tells a function from its namesakes, in the same way for Java and Kotlin.
// A type is its erased name in lower case, or "" if it is not known or any will do.
type Overload struct {
	Receiver string // the type that it extends
	Types    []string
	Optional int  // how many of them may be left out
	Variadic bool // the last takes any number
	Given    bool // the types are those of a call's arguments
}

// OverloadOf reads a signature. It reports false for one that has neither a list of parameters nor a receiver.
func OverloadOf(l *language.Language, signature, name string) (Overload, bool) {
	source := Source{Name: name}
	if at := strings.IndexByte(signature, '('); at >= 0 { // a constructor need not spell its name
		source.After = signature[at:]
	}
	for at := range lines.Spellings([]byte(signature), name) {
		after := signature[at+len(name):]
		if rest := strings.TrimLeft(after, "` "); strings.HasPrefix(rest, "(") || strings.HasSuffix(signature[:at], ".") && strings.HasPrefix(rest, ":") {
			source.Before, source.After = strings.TrimSuffix(signature[:at], "`"), rest
			break
		}
	}
	h := Read(l, source)
	o := Overload{Receiver: Erase(h.receiver)}
	for _, p := range h.parameters {
		types := slices.DeleteFunc(slices.Clone(p.typ), func(one string) bool { return one == null })
		typ := strings.Join(types, "")
		if element, ok := strings.CutPrefix(typ, "Array <"); ok && p.variadic { // as Kotlin's compiler spells it
			typ = strings.TrimPrefix(strings.TrimPrefix(element[:max(strings.LastIndexByte(element, '>'), 0)], "(out)"), "out ")
		}
		o.Types, o.Variadic = append(o.Types, Erase(typ)), o.Variadic || p.variadic
		if !p.required() {
			o.Optional++
		}
	}
	return o, (h.Callable || h.receiver != "") && h.whole
}

// ArrayType and FunctionType stand for all of their kind in an [Overload].
const (
	ArrayType    = "[]"
	FunctionType = "->"
)

// twins has the names that differ between Java and Kotlin, or between a primitive and its box.
var twins = map[string]string{"integer": "int", "character": "char", "any": "object", "kclass": "class"}

// Erase spells a type for an [Overload].
func Erase(typ string) string {
	typ = strings.ReplaceAll(strings.ReplaceAll(typ, " ", ""), "(Mutable)", "")
	typ = strings.TrimPrefix(strings.TrimSuffix(typ, "|"+null), null+"|")
	head, _, _ := strings.Cut(typ, "<")
	switch {
	case strings.HasSuffix(typ, ArrayType):
		return ArrayType
	case strings.Contains(head, FunctionType), strings.Contains(head, "("), strings.Contains(typ, ">.("):
		return FunctionType
	}
	name := strings.TrimPrefix(strings.TrimRight(head[strings.LastIndexAny(head, "./|")+1:], "!?"), "Mutable")
	switch lower := strings.ToLower(name); {
	case len(name) < 2, name[0] == '$': // a type parameter
		return ""
	case lexical.Among(name, "Array BooleanArray ByteArray CharArray DoubleArray FloatArray IntArray LongArray ShortArray"):
		return ArrayType
	case lexical.Among(strings.TrimRight(name, "0123456789"), "Function SuspendFunction") && strings.ContainsAny(name, "0123456789"):
		return FunctionType
	case twins[lower] != "":
		return twins[lower]
	default:
		return lower
	}
}

// String spells what a use says of an overload: "meter.(int,string)", with "?" before the list if the types are Given.
func (o Overload) String() string {
	open := "("
	if o.Given {
		open = "?("
	}
	if o.Receiver != "" {
		open = o.Receiver + "." + open
	}
	var list strings.Builder
	for _, typ := range o.Types {
		list.WriteString(typ + ",")
	}
	return open + list.String() + ")"
}

// ParseOverload is the reverse of [Overload.String].
func ParseOverload(text string) (o Overload, ok bool) {
	head, list, ok := strings.Cut(text, "(")
	head, o.Given = strings.CutSuffix(head, "?")
	types := strings.Split(list, ",")
	o.Receiver, o.Types = strings.TrimSuffix(head, "."), types[:len(types)-1]
	return o, ok
}

// Takes reports whether a call may have a number of arguments.
func (o Overload) Takes(n int) bool {
	return n >= len(o.Types)-o.Optional && (n <= len(o.Types) || o.Variadic)
}

// FromJava returns the overload as Java calls it, with its receiver for the first argument.
func (o Overload) FromJava() Overload {
	if o.Receiver != "" {
		o.Receiver, o.Types = "", append([]string{o.Receiver}, o.Types...)
	}
	return o
}

// basicTypes are those that only numbers convert to, and that only convert to a few of the JDK's.
const basicTypes = "boolean byte char double float int long short string"

// Fit says how well the overload suits what a use says. It is the number of types that are
// the same, or -1 if the use cannot mean it. Whole says that all are.
func (o Overload) Fit(use Overload) (same int, whole bool) {
	if !o.Takes(len(use.Types)) {
		return -1, false
	}
	if use.Receiver != "" && use.Receiver == o.Receiver {
		same++
	}
	whole = len(use.Types) == len(o.Types) && (use.Given && !o.Variadic || !use.Given && use.Receiver == o.Receiver)
	for i, typ := range use.Types {
		switch own := o.Types[min(i, len(o.Types)-1)]; {
		case own == typ && (typ != "" || !use.Given):
			same++
		case o.Optional == 0 && lexical.Among(own, basicTypes) && lexical.Among(typ, basicTypes) && !widens(typ, own),
			o.Optional == 0 && use.Given && isFinalMisfit(typ, own):
			return -1, false
		default:
			whole = false
		}
	}
	return same, whole
}

// widens reports whether one basic type may convert to another.
func widens(from, to string) bool {
	return !lexical.Among(from, "boolean string") && !lexical.Among(to, "boolean char string")
}

// finalTypes lists, for some types that have no subtypes, all that they convert to but for other basic types and Object.
var finalTypes = map[string]string{"string": "charsequence comparable serializable", "class": "type annotatedelement serializable", ArrayType: "cloneable serializable"}

// isFinalMisfit reports whether an argument cannot convert to a parameter since one of them has no subtypes, or the argument no base.
func isFinalMisfit(from, to string) bool {
	switch {
	case from == "" || to == "" || to == "object" || lexical.Among(from, basicTypes) && lexical.Among(to, basicTypes):
		return false
	case finalTypes[from] != "":
		return !lexical.Among(to, finalTypes[from])
	case lexical.Among(from, basicTypes):
		return !lexical.Among(to, "number comparable serializable")
	}
	return from == "object" || finalTypes[to] != "" || lexical.Among(to, basicTypes)
}
