package graph

// Structure is the shape of the dependencies among the product's files: those
// that are not tests, test data, generated or vendored. docs/analysis.md says how
// each part is found. The tags are the names under which it is stored.
type Structure struct {
	Places      []Place     `json:"-"`           // one for each file, in their order
	Communities []Community `json:"communities"` // the largest first
	Folders     []Folder    `json:"folders"`     // by path
	Cycles      []Cycle     `json:"cycles"`      // those of folders, then those of files; the largest first
	Surprises   []Tie       `json:"surprises"`   // rare links between distant communities, the most surprising first
}

// A Place says where a file stands. A test has only a community, that of what it
// tests, and a file that is not code has nothing.
type Place struct {
	Community   int32 // its place in [Structure.Communities], counted from 1
	Betweenness int32 // of 10,000 shortest paths between other files, how many lead through it
	Core        int32 // the largest k such that it lies in a group of files with k neighbours each
	Layer       int32 // the length of the longest chain of dependencies under it; a cycle is one step
	Cycle       int32 // the place of its cycle of files in [Structure.Cycles], counted from 1
	Coupling
}

// Coupling counts the files around a file, or the folders around a folder.
type Coupling struct {
	In  int32 `json:"in"`  // that depend on it
	Out int32 `json:"out"` // that it depends on
}

// Instability runs from 0, when it is only depended on, to 100, when it only depends on others.
func (c Coupling) Instability() int32 { return 100 * c.Out / max(c.In+c.Out, 1) }

// A Community is a group of files that have more to do with each other than with the rest.
type Community struct {
	Name   string `json:"name"`   // after the folders and files that make up most of it; unique
	Folder string `json:"folder"` // the deepest one that holds most of it
	Files  int32  `json:"files"`  // without tests
	Lines  int32  `json:"lines"`
}

// A Folder is a package: the files directly in one folder.
type Folder struct {
	Path  string `json:"path"`
	Layer int32  `json:"layer"`
	Coupling
}

// A Cycle is a largest set of files, or of folders, each of which depends on all
// the others, directly or not.
type Cycle struct {
	Folders bool      `json:"folders"`
	Members []FileKey `json:"members"` // for a folder, its first file
	Breaks  []Tie     `json:"breaks"`  // without these no cycle is left in it; the slightest first
}

// A Tie is a file's dependency on another. For a dependency between folders it
// names the two files that are tied most, and counts the uses of all.
type Tie struct {
	From FileKey `json:"from"`
	To   FileKey `json:"to"`
	Uses int32   `json:"uses"` // an import with no other use counts as one
}
