//go:build unix

package githook

import "syscall"

// Detach takes this process out of its terminal's session, so that it outlives the terminal.
func Detach() {
	_, _ = syscall.Setsid() // it fails for a process started by hand, which should stay
}
