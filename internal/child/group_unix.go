//go:build unix

package child

import (
	"os/exec"
	"syscall"
)

func shell(command string) *exec.Cmd { return exec.Command("/bin/sh", "-c", command) }

// startGroup starts a command in a process group of its own, which a terminal's Ctrl-C does not reach.
func startGroup(cmd *exec.Cmd) (killAll func(), _ error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(cmd.SysProcAttr)
	return func() { _ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }, cmd.Start() // the group may be empty by then
}
