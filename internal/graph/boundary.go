package graph

// MetaBoundaries is the key of [Graph.Meta] for a JSON array of [Boundary].
const MetaBoundaries = "boundaries"

// A Boundary is a rule of the repository's configuration: some paths may not depend
// on some others. A glob starts from the root, and one that matches a folder matches
// all that is in it.
type Boundary struct {
	From   []string `json:"from"`
	Deny   []string `json:"deny"`             // may also name outside packages, as in "ext:os/exec"
	Allow  []string `json:"allow,omitempty"`  // exceptions to Deny
	Except []string `json:"except,omitempty"` // exceptions to From
	Tests  bool     `json:"tests,omitempty"`  // it binds tests too
	Reason string   `json:"reason,omitempty"`
	Source string   `json:"source"` // the file and line that state it
}
