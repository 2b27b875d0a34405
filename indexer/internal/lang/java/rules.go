package java

import (
	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
)

// Rules are how the names of Java and Kotlin resolve.
var Rules = resolve.Rules{
	Modules: modules,
	Steps:   func(shared *resolve.Language) resolve.Steps { return steps{shared} },
	Builtins: "Appendable AssertionError AutoCloseable Boolean Byte CharSequence Character Class Cloneable Comparable " +
		"Deprecated Double Enum Error Exception Float FunctionalInterface IllegalArgumentException IllegalStateException " +
		"Integer Iterable Long Math NullPointerException Number Object Override Runnable RuntimeException Short String " +
		"StringBuffer StringBuilder SuppressWarnings System Thread Throwable UnsupportedOperationException Void " +
		"Array ByteArray CharArray Collection IntArray List Map MutableList MutableMap MutableSet Nothing Pair Sequence Set Unit",
	Containers: map[string]syntax.Op{
		"List": syntax.List, "ArrayList": syntax.List, "LinkedList": syntax.List, "Set": syntax.List, "HashSet": syntax.List,
		"Collection": syntax.List, "Iterable": syntax.List, "Iterator": syntax.List, "Deque": syntax.List, "Queue": syntax.List,
		"Optional": syntax.List, "Supplier": syntax.List, "ThreadLocal": syntax.List, "AtomicReference": syntax.List,
		"Array": syntax.List, "MutableList": syntax.List, "MutableSet": syntax.List, "Sequence": syntax.List, "MutableMap": syntax.Map,
		"Map": syntax.Map, "HashMap": syntax.Map, "LinkedHashMap": syntax.Map, "TreeMap": syntax.Map, "Entry": syntax.Map,
		"ConcurrentMap": syntax.Map, "ConcurrentHashMap": syntax.Map,
	},
	Accessors: map[string]syntax.Op{
		"get": syntax.Index, "getValue": syntax.Index, "next": syntax.Index, "peek": syntax.Index, "poll": syntax.Index,
		"pop": syntax.Index, "orElse": syntax.Index, "orElseThrow": syntax.Index, "getKey": syntax.Each, "iterator": syntax.Same,
		"first": syntax.Index, "last": syntax.Index, "single": syntax.Index, "firstOrNull": syntax.Index, "toList": syntax.Same,
	},
	ImplicitSelf:   true,
	FlatNamespaces: true,
	Overloads:      true,
	Root:           "Object",
	Subtypes: map[string]string{
		"String":        resolve.Final + "CharSequence Comparable Serializable",
		"StringBuilder": resolve.Final + "CharSequence Appendable",
		"Class":         resolve.Final + "Type AnnotatedElement",
		"boolean":       resolve.Final + "Boolean",
		"char":          resolve.Final + "Character int long float double",
		"byte":          resolve.Final + "Byte Number short int long float double",
		"short":         resolve.Final + "Short Number int long float double",
		"int":           resolve.Final + "Integer Number Comparable long float double",
		"long":          resolve.Final + "Long Number Comparable float double",
		"float":         resolve.Final + "Float Number double",
		"double":        resolve.Final + "Double Number",
		"Boolean":       resolve.Final + "boolean",
		"Character":     resolve.Final + "char int",
		"Integer":       resolve.Final + "Number Comparable int long float double",
		"Long":          resolve.Final + "Number Comparable long float double",
		"Double":        resolve.Final + "Number Comparable double",
		"StringReader":  "Reader Readable Closeable",
		"StringWriter":  "Writer Appendable Closeable Flushable",
	},
	Dependency: resolve.DottedNamespace,
}
