package clang

import "strings"

// A send is an Objective-C message. It is known by the offset of its selector's first word.
type send struct {
	labels []string // one for each argument
	end    int32
}

// mendObjC rewrites Objective-C's expressions and statements as those of C++:
//
//	for (id x in @[a, b]) run(^(int n) { … });
//	for (id x :   (a, b)) run(         { … });
func (s *source) mendObjC() {
	for i, t := range s.tokens {
		before, next := s.at(i-1), s.at(i+1)
		switch {
		case t.is("@"):
			s.mendKeyword(i)
		case t.is("[") && !before.is("@"):
			s.mendSend(i)
		case t.is("^") && before.is("(") && (next.is(")") || s.at(i+2).is(")")):
			s.replace(i, i+1, "*")
		case t.is("^") && before.is(":", "(", ",", "=", "return"): // a block, of which the body stays
			j := i + 1
			for s.at(j).isWord() || s.at(j).is("*", "(") {
				j = s.after(j)
			}
			s.replace(i, j, "")
		case t.is("in") && before.isWord() && (next.isWord() || next.is("[", "@")):
			s.replace(i, i+1, ":")
		case isQualifier(t):
			s.replace(i, i+1, "")
		}
	}
}

func isQualifier(t token) bool {
	return t.is("nullable", "nonnull", "_Nullable", "_Nonnull", "__nullable", "__nonnull", "__weak", "__strong", "__block",
		"__bridge", "__kindof", "__unsafe_unretained", "__autoreleasing", "IBOutlet")
}

func (s *source) mendKeyword(at int) {
	s.replace(at, at+1, "")
	switch word := s.at(at + 1); {
	case word.is("selector", "encode", "available", "protocol") && s.at(at+2).is("("):
		s.replace(at, s.afterCall(at+1), "0")
	case word.is("class", "synthesize", "dynamic", "import"):
		s.replace(at, s.until(at, ";"), "")
	case word.is("[", "{"):
		s.replace(at+1, at+2, "(")
		s.replace(word.partner, word.partner+1, ")")
		for i := at + 2; i < word.partner; i = s.after(i) {
			if s.tokens[i].is(":") {
				s.replace(i, i+1, ",")
			}
		}
		if last := word.partner - 1; last == at+1 {
			s.replace(at, last+2, "0")
		} else if s.at(last).is(",") {
			s.replace(last, last+1, "")
		}
	case word.is("catch", "synchronized"):
		s.replace(at, s.afterCall(at+1), "")
	case word.is("try", "finally", "autoreleasepool", "end", "optional", "required", "public", "private", "protected", "package"):
		s.replace(at, at+2, "")
	}
}

// mendSend turns [a b:c d:e] into a.b(c, e). Two operands in a row tell it from an index.
func (s *source) mendSend(open int) {
	shut, first := s.tokens[open].partner, 0
	var message send
	for i, questions := s.after(open+1), 0; i < shut; i = s.after(i) {
		t, before, next := s.tokens[i], s.tokens[i-1], s.at(i+1)
		follows := before.isWord() || before.is("]", ")", "}") || before.text[0] == '"' || inWord(before.text[0])
		switch {
		case t.is("?"):
			questions++
		case t.is(":") && questions > 0:
			questions--
		case !t.isWord() || !follows || questions > 0 || !next.is(":") && (i+1 < shut || first != 0):
		case first == 0:
			first = i
			if next.is(":") {
				message.labels = append(message.labels, t.text)
				s.replace(i+1, i+2, "(")
			}
		default:
			message.labels = append(message.labels, t.text)
			s.replace(i, i+2, ",")
		}
	}
	name := s.at(first)
	followsOperand := s.at(open-1).isWord() && !s.at(open-1).is("return", "in", "else", "do")
	if first == 0 || message.labels == nil && followsOperand && s.at(first-1).is(")") {
		return // an index, such as a[(int)i]
	}
	message.end = s.tokens[shut].end
	s.sends[name.start] = message
	s.replace(open, open+1, "")
	s.overwrite(name.start-1, name.end, "."+strings.Repeat("x", len(name.text))) // a selector may be a keyword
	closer := ""
	if message.labels != nil {
		closer = ")"
	}
	s.replace(shut, shut+1, closer)
}
