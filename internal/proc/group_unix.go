//go:build unix

package proc

import (
	"os/exec"
	"syscall"
)

// group puts the command in a process group of its own. Cancelling asks the
// group to stop, so that a container engine can tidy up; sweep kills the rest.
func group(cmd *exec.Cmd) (sweep func()) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
	return func() {
		if cmd.Process != nil {
			_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // the group is usually gone
		}
	}
}
