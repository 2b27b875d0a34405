// Package toolchains holds the pins and the Containerfile of each indexer, one
// folder for each. Both runtimes are provisioned from these files.
package toolchains

import "embed"

// FS holds the folders. A file that would confuse the go command here is stored
// with the suffix ".txt", which is dropped when it is unpacked. Which files there
// are changes between versions.
//
//go:embed */*.* */Containerfile */*/*.go
var FS embed.FS
