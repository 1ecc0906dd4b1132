package child

import (
	"errors"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// shell passes the command as it was typed, since cmd has its own rules for quotes.
func shell(command string) *exec.Cmd {
	cmd := exec.Command("cmd")
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd /d /s /c "` + command + `"`, CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
	return cmd
}

// startGroup starts a command in a job, whose processes end when its handle is closed, as it is when this program ends.
func startGroup(cmd *exec.Cmd) (killAll func(), _ error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, errors.Join(err, windows.CloseHandle(job))
	}
	var joinErr error
	err = cmd.Process.WithHandle(func(process uintptr) { joinErr = windows.AssignProcessToJobObject(job, windows.Handle(process)) })
	if err = errors.Join(err, joinErr); err != nil {
		return nil, errors.Join(err, cmd.Process.Kill(), cmd.Wait(), windows.CloseHandle(job))
	}
	return func() { _ = windows.CloseHandle(job) }, nil // there is no other way to end them
}
