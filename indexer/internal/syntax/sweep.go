package syntax

import "regexp"

// A Sweep imports each file that fits a pattern, as import.meta.glob does.
type Sweep struct {
	Pos, End int32 // of the pattern
	Glob     string
	Except   []string       // globs
	Filter   *regexp.Regexp // if set, it must match "./" and the path below the glob's folder
}
