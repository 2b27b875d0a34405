package proc

import (
	"os/exec"
	"strconv"
	"unsafe"

	"golang.org/x/sys/windows"
)

// runGroup runs the command in a job, which Windows ends when cg does. Cancelling
// ends the command's whole tree of processes.
func runGroup(cmd *exec.Cmd, _ []string) error {
	cmd.Cancel = func() error {
		return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run()
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	if job, err := windows.CreateJobObject(nil, nil); err == nil {
		defer func() { _ = windows.CloseHandle(job) }()
		// Without the job, the command only outlives a cg that is killed.
		var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
		limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
		_, _ = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
		_ = cmd.Process.WithHandle(func(process uintptr) { _ = windows.AssignProcessToJobObject(job, windows.Handle(process)) })
	}
	return cmd.Wait()
}
