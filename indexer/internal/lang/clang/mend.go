package clang

// mendDeclarations blanks out the macros that only annotate a declaration: those
// for exports, calling conventions, locks and the like. It does not know what they
// expand to, so it goes by their capitals and by where they stand:
//
//	BEGIN_DECLS                     alone, so no part of a declaration
//	EXPORT(int) open(void);         around the type, which stays
//	API BOOL close(int) NOTHROW;    a word too many, and one after the name
//	TEST(File, Opens) { … }         the head of a test
//
// becomes
//
//	   int  open(void);
//	BOOL close(int)        ;
//	              { … }
//
// It enters the bodies of types and namespaces, and skips those of functions.
func (s *source) mendDeclarations() {
	for i := 0; i < len(s.tokens); {
		t, next := s.tokens[i], s.afterCall(i)
		switch {
		case s.mended[t.start] == ' ': // blanked out as Objective-C
			i++
		case s.isTest(i):
			s.tests = append(s.tests, i)
			s.replace(i, next, "")
			i = s.after(next)
		case t.isMacro() && s.hasArguments(i) && s.isDeclaredName(next):
			s.dropMacro(i, i+2)
			s.replace(next-1, next, "")
			i = s.mendHead(next)
		case t.isMacro() && s.standsAlone(i):
			i = s.dropMacro(i, next)
		default:
			i = s.mendHead(i)
		}
	}
}

// dropMacro blanks out the tokens from i up to j, and returns j.
func (s *source) dropMacro(i, j int) int {
	s.macros = append(s.macros, s.tokens[i])
	s.replace(i, j, "")
	return j
}

// isTest reports whether a test of GoogleTest, Catch2, doctest or Boost starts at i.
func (s *source) isTest(i int) bool {
	return s.at(i).is("TEST", "TEST_F", "TEST_P", "TYPED_TEST", "TYPED_TEST_P", "TEST_CASE", "TEST_CASE_METHOD", "TEST_CASE_FIXTURE",
		"TEMPLATE_TEST_CASE", "SCENARIO", "BOOST_AUTO_TEST_CASE", "BOOST_FIXTURE_TEST_CASE") &&
		s.afterCall(i) > i+3 && s.at(s.afterCall(i)).is("{")
}

func (s *source) hasArguments(i int) bool { return s.at(i + 1).is("(") }

func (s *source) isDeclaredName(i int) bool {
	return s.at(i).isWord() && !s.at(i).isMacro() && s.at(i+1).is("(", ";", "=", "[")
}

// standsAlone reports whether a macro is neither the type nor the name in what follows it.
func (s *source) standsAlone(i int) bool {
	next := s.afterCall(i)
	if s.isDeclaredName(next) || s.at(next).is("{", ":", "const") {
		return false
	}
	return next == len(s.tokens) || s.at(next).first || s.hasArguments(i) && !s.at(next).is("*")
}

// How many words a head needs. Macros beyond those only annotate it.
const (
	nameOnly    = 1 // class File
	typeAndName = 2 // int size
)

// mendHead mends one declaration up to its body, and returns where the next may start.
func (s *source) mendHead(i int) int {
	var words []int     // that may be the type or the name
	hasMembers := false // its body holds further declarations
	pastName := false
	for i < len(s.tokens) {
		t, before, next := s.tokens[i], s.at(i-1), s.after(i)
		switch {
		case t.is(";", "}"), t.is(":") && before.is("public", "protected", "private"):
			s.dropSurplusMacros(words, typeAndName)
			return i + 1
		case t.is("{") && hasMembers:
			s.dropSurplusMacros(words, nameOnly)
			return i + 1
		case t.is("{"):
			return next
		case t.is("<") && !pastName:
			next = max(next, s.afterAngles(i))
		case t.is("class", "struct", "union", "enum", "namespace"), t.text[0] == '"' && before.is("extern"):
			hasMembers = !pastName
			if s.at(i+1).isMacro() && s.hasArguments(i+1) { // class ALIGNED(8) File
				next = s.dropMacro(i+1, s.afterCall(i+1))
			}
		case t.is("=", ":"): // a value, bases or initializers follow
			hasMembers = hasMembers && t.is(":")
			if hasMembers {
				s.dropSurplusMacros(words, nameOnly)
			}
			s.dropSurplusMacros(words, typeAndName)
			words, pastName, next = nil, true, s.until(next, ";", "{", "}")
		case t.is("(", ","):
			s.dropSurplusMacros(words, typeAndName)
			words, hasMembers, pastName = nil, false, pastName || t.is("(")
			if s.at(i+1).isMacro() && s.at(i+2).is("*") && s.at(next).is("(") { // (CDECL *f)()
				s.dropMacro(i+1, i+2)
			}
		case t.isMacro() && pastName && !before.is("->", "::", ","), // void f() NOTHROW
			t.isMacro() && s.hasArguments(i) && len(words) > 1 && !s.tokens[words[0]].isMacro(): // int n GUARDED_BY(lock)
			next = s.dropMacro(i, s.afterCall(i))
		case t.isWord() && !pastName && !before.is("::") && !isSpecifier(t):
			words = append(words, i)
		}
		i = next
	}
	return i
}

func isSpecifier(t token) bool {
	return t.is("static", "extern", "inline", "const", "constexpr", "virtual", "typedef", "explicit", "friend", "template",
		"final", "volatile", "mutable")
}

// dropSurplusMacros drops macros from the left until only the needed number of
// words is left. The last word is the name, and stays.
func (s *source) dropSurplusMacros(words []int, needed int) {
	surplus := len(words) - needed
	for n, i := range words {
		if surplus > 0 && n < len(words)-1 && s.tokens[i].isMacro() {
			s.dropMacro(i, i+1)
			surplus--
		}
	}
}
