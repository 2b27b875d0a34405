// Package runner runs an indexer on a staged copy of a unit, in a container or
// on the host.
package runner

// Placeholders for the folders that differ between runtimes. They are replaced
// in a command's arguments and environment, and in a job's generated files.
const (
	// JobDir is the disposable folder of one job.
	JobDir = "{{job}}"
	// RepoDir holds the unit's files, laid out as under the repository's root.
	RepoDir = JobDir + "/repo"
	// Output is the SCIP file that the job must write.
	Output = JobDir + "/index.scip"
	// ToolDir is where the toolchain's indexer is installed.
	ToolDir = "{{tool}}"
	// CacheDir outlives the job. It holds fetched dependencies and build caches.
	CacheDir = "{{cache}}"
)

// A Job is the same work under every runtime.
type Job struct {
	Files  map[string][]byte // generated files by path under JobDir; they win over staged ones
	Fetch  []Command         // get the locked dependencies; these alone have a network
	Index  []Command
	Base   string // the folder, relative to the repository's root, that the index's paths start from
	Output string // where the index is written under JobDir, if not at [Output]
	Memory int64  // the peak to expect, in bytes

	// Resident says that the last command of Index can stay for the next run. With
	// CG_RESIDENT=1 it writes the index, prints the line "done", and reads a line of its
	// standard input. On each line it reads the job's folder afresh and does the same
	// again; at the end of the input it exits. Between runs, any staged or generated file
	// may change, come or go. The commands, dependencies and toolchain stay as they were.
	Resident bool

	// Installed lists folders of the real tree, relative to its root, that hold
	// installed dependencies (node_modules, site-packages). The host runtime links
	// those that exist into RepoDir and then skips Fetch. A container never sees
	// them. With Ignored, they are all that a job reads of the real tree.
	Installed []string
	// Ignored lists files that the build needs and the tree leaves out, such as
	// generated sources. They are staged from the disk. Never name a secret.
	Ignored []string
	// Headers lists the system's folders that a compiler searches, by absolute path.
	// On the host they are outside cg's control; in a container, the image pins them.
	Headers []string
	// Downloads are what the job uses and does not fetch: an earlier fetch or the user's own tools left them.
	Downloads []Downloads
	// Fetched, if set, is all that Fetch leaves for Index. It also says that Fetch reads no
	// source, and gets the same for a narrowed job. While these downloads, the generated files
	// and the manifests stay as they were after a fetch that succeeded, the next is skipped.
	Fetched Downloads
	// Amender, if set, is asked after the fetch step, also after one that failed.
	Amender Amender
	// Sequel, if it has an Amender, follows Index.
	Sequel Sequel
	// Supplier, if set, runs before all commands, also where nothing may be fetched.
	Supplier Supplier
}

// A Sequel is commands that work on files which are generated from the index.
type Sequel struct {
	Amender  Amender
	Commands []Command
}

// An Amender generates files from what a step left in JobDir. It holds no
// pointer, since it is hashed with its job.
type Amender interface {
	// Amend returns files like [Job.Files]. Read gives nil for a file that is not there.
	Amend(read func(path string) []byte) (map[string][]byte, error)
}

// A Command is one program to run.
type Command struct {
	Args []string
	Dir  string   // "" for JobDir
	Env  []string // added to the toolchain's own; nothing else of the user's reaches it
}
