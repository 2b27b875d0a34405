//go:build unix

package proc

import (
	"os"
	"os/exec"
	"syscall"
)

// watch ends its process group when its input ends, which is when cg does, even by
// SIGKILL. Its arguments are a command that tidies up, and may at first be too early.
const watch = `trap '' HUP INT TERM
read -r _
if [ $# -gt 0 ]; then kill -s TERM 0; "$@"; /bin/sleep 1; "$@"; fi
kill -s KILL 0`

// runGroup runs the command in a process group of its own. Cancelling asks the
// group to stop, so that a container engine can tidy up; what is left is then killed.
func runGroup(cmd *exec.Cmd, orphaned []string) error {
	lifeline, held, err := os.Pipe()
	if err != nil {
		return err
	}
	defer held.Close()
	// The watcher leads the group, so there is no moment in which the command runs without it.
	watcher := exec.Command("/bin/sh", append([]string{"-c", watch, "cg-watch"}, orphaned...)...)
	watcher.Stdin, watcher.Dir, watcher.SysProcAttr = lifeline, "/", &syscall.SysProcAttr{Setpgid: true}
	if orphaned != nil {
		watcher.Env = cmd.Env
	} else {
		watcher.Env = []string{}
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if watcher.Start() == nil { // an image may have no shell
		cmd.SysProcAttr.Pgid = watcher.Process.Pid
		defer func() { _ = watcher.Wait() }() // it is killed with the group
	}
	lifeline.Close()
	signal := func(s syscall.Signal) error {
		group := cmd.SysProcAttr.Pgid
		if group == 0 && cmd.Process != nil {
			group = cmd.Process.Pid
		}
		if group == 0 {
			return nil
		}
		return syscall.Kill(-group, s)
	}
	cmd.Cancel = func() error { return signal(syscall.SIGTERM) }
	defer func() { _ = signal(syscall.SIGKILL) }()
	return cmd.Run()
}
