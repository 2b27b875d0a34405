package sqlconsole

import (
	"slices"
	"strings"
	"unicode"
)

// A QueryError says what is wrong with a user's query.
type QueryError string

func (e QueryError) Error() string { return string(e) }

const errNotReading QueryError = "refused: a query must be a SELECT that only reads " + Views

// checkStatement admits one statement that starts as a query does. The driver
// would drop a second one in silence, and no authorizer hears of VACUUM.
func checkStatement(query string) error {
	code := strings.TrimRight(strings.TrimSpace(blankQuotes(query)), "; \t\r\n")
	word := code[:strings.IndexFunc(code+" ", func(r rune) bool { return !unicode.IsLetter(r) })]
	switch {
	case !slices.Contains([]string{"SELECT", "WITH", "VALUES"}, strings.ToUpper(word)):
		return errNotReading
	case strings.Contains(code, ";"), strings.Contains(query, "\x00"):
		return QueryError("refused: give one statement at a time")
	}
	return nil
}

// blankQuotes puts a space for each comment, and two quotes for each string and quoted name.
func blankQuotes(query string) string {
	var code strings.Builder
next:
	for query != "" {
		for _, q := range [...][3]string{{"--", "\n", " "}, {"/*", "*/", " "}, {"'", "'", "''"}, {`"`, `"`, "''"}, {"`", "`", "''"}, {"[", "]", "''"}} {
			if rest, ok := strings.CutPrefix(query, q[0]); ok {
				_, query, _ = strings.Cut(rest, q[1])
				code.WriteString(q[2])
				continue next
			}
		}
		code.WriteByte(query[0])
		query = query[1:]
	}
	return code.String()
}
