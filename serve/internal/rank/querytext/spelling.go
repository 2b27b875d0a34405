package querytext

import (
	"strings"

	"example.com/codegraph/internal/graph/searchterms"
)

// shortForms pairs words with the way that code tends to spell them.
const shortForms = "address:addr application:app argument:arg attribute:attr authenticate:auth authentication:auth" +
	" authorization:auth command:cmd configuration:config configure:config database:db directory:dir environment:env" +
	" expression:expr folder:dir initialize:init information:info message:msg parameter:param reference:ref repository:repo" +
	" specification:spec statement:stmt synchronize:sync temporary:temp transaction:tx variable:var"

// codeSpellings returns the terms that code may use for a question's words:
// "param" for "parameters", and "timeout" for "time out".
func codeSpellings(question string) (terms []string) {
	short := map[string]string{}
	for pair := range strings.FieldsSeq(shortForms) {
		long, abbreviation, _ := strings.Cut(pair, ":")
		short[searchterms.Term([]byte(long))] = searchterms.Term([]byte(abbreviation))
	}
	var previous string
	for word := range searchterms.Words([]byte(question)) {
		if term, ok := short[searchterms.Term(word)]; ok {
			terms = append(terms, term)
		}
		switch particle := string(word); particle {
		case "out", "up", "in", "back", "down":
			// "times out" and "timed out" have the stem "tim", and "logs in" has "log".
			if stem := searchterms.Term([]byte(previous)); stem != "" && !isFiller([]byte(previous)) {
				terms = append(terms, stem+particle, stem+"e"+particle)
			}
		}
		previous = string(word)
	}
	return terms
}
