//go:build unix

package child

import (
	"errors"
	"os"
	"os/exec"
	"syscall"
)

// shell runs the command beside a guard, which kills their process group once file 3 is closed.
// That happens however this program ends, even if it is killed.
func shell(command string) *exec.Cmd {
	return exec.Command("/bin/sh", "-c", `(read -r _ <&3; kill -KILL 0) >/dev/null 2>&1 & exec /bin/sh -c "$0" 3<&-`, command)
}

// startGroup starts a command in a process group of its own, which a terminal's Ctrl-C does not reach.
func startGroup(cmd *exec.Cmd) (killAll func(), _ error) {
	guards, ours, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer guards.Close()
	cmd.SysProcAttr, cmd.ExtraFiles = &syscall.SysProcAttr{Setpgid: true}, []*os.File{guards}
	if err := cmd.Start(); err != nil {
		return nil, errors.Join(err, ours.Close())
	}
	return func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // if this fails, the guard does it
		ours.Close()
	}, nil
}
