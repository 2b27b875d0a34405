package rust

import (
	"strings"

	"example.com/codegraph/indexer/internal/resolve"
	"example.com/codegraph/indexer/internal/syntax"
	languages "example.com/codegraph/internal/language"
)

// Rules are how Rust's names resolve. An Option or a Result counts as a list of
// at most one, and a map as a list of its values.
var Rules = resolve.Rules{
	Modules: newModules,
	Steps:   func(shared *resolve.Language) resolve.Steps { return steps{shared} },
	Builtins: "AsMut AsRef Box Clone Copy Default DoubleEndedIterator Drop Eq Err ExactSizeIterator Extend Fn FnMut FnOnce From " +
		"FromIterator Into IntoIterator Iterator None Ok Option Ord PartialEq PartialOrd Result Send Sized Some String Sync " +
		"ToOwned ToString TryFrom TryInto Unpin Vec drop size_of",
	Containers: table(map[syntax.Op]string{
		syntax.List: "BTreeMap BTreeSet BinaryHeap Cell HashMap HashSet IndexMap IntoIter IntoIterator Iter IterMut Iterator " +
			"LinkedList Mutex OnceCell OnceLock Option RefCell Result RwLock Vec VecDeque Weak",
		syntax.Instance: "Arc Box Cow Future Lazy LazyLock ManuallyDrop MutexGuard Pin Rc Ref RefMut RwLockReadGuard RwLockWriteGuard",
	}),
	Accessors: table(map[syntax.Op]string{
		syntax.Index: "borrow borrow_mut expect get_or_init get_or_insert_with or_default or_insert or_insert_with unwrap " +
			"unwrap_or unwrap_or_default unwrap_or_else",
		syntax.Same: "as_deref as_deref_mut as_mut as_ref as_slice chain cloned collect context copied drain entry filter find " +
			"first first_mut get get_mut into_iter iter iter_mut last last_mut lock map_err next ok ok_or ok_or_else or " +
			"or_else peek peekable pop pop_back pop_front read rev skip skip_while take take_while to_vec upgrade values " +
			"values_mut with_context write",
	}),
	Dependency: func(pkg, namespace string) string {
		switch {
		case strings.HasPrefix(pkg, ownPackage): // a macro wrote it
			return ""
		case isStandard(pkg):
			module, _, _ := strings.Cut(namespace, "/")
			return standardPackage(module)
		}
		return crateName(pkg)
	},
}

type steps struct{ *resolve.Language }

// Name lets a path start with a module's name, with no import.
func (s steps) Name(q resolve.Query) resolve.Meaning {
	if m, ok := s.InScope(q); ok {
		return m
	}
	if m := s.Builtin(q); m.Found() || q.Space == syntax.ValueSpace {
		return m
	}
	return s.Import(q.From, q.Name, true)
}

const standardMacros = "assert assert_eq assert_ne cfg column compile_error concat dbg debug_assert debug_assert_eq " +
	"debug_assert_ne env eprint eprintln file format format_args include include_bytes include_str line matches module_path " +
	"option_env panic print println stringify thread_local todo unimplemented unreachable vec write writeln"

func table(names map[syntax.Op]string) map[string]syntax.Op {
	byName := map[string]syntax.Op{}
	for op, list := range names {
		for name := range strings.FieldsSeq(list) {
			byName[name] = op
		}
	}
	return byName
}

func isStandard(pkg string) bool { return languages.Named(language).IsStandard(pkg) }

// standardPackage names a module of the standard library as code does, whichever
// of the library's crates holds it.
func standardPackage(module string) string {
	if module == "" || module == "macros" {
		return "std"
	}
	return "std::" + module
}
