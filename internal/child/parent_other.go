//go:build unix && !linux

package child

import "syscall"

// dieWithParent has no means here. A program whose parent is killed sees its input end.
func dieWithParent(*syscall.SysProcAttr) {}
