package proc

import (
	"os/exec"
	"strconv"
)

// group makes cancelling end the command's whole tree of processes.
func group(cmd *exec.Cmd) (sweep func()) {
	cmd.Cancel = func() error {
		return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run()
	}
	return func() {}
}
