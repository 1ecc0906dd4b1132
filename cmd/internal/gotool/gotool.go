// Package gotool runs the go command for the programs that build the project.
package gotool

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
)

// Run returns the output of go with those arguments and further variables. Its errors go to standard error.
func Run(env []string, args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(output)), nil
}
