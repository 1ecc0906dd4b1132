//go:build !linux

package gym

import "os"

// lend has no means here to spare a copy.
func lend(*os.File, []byte, []byte) int { return 0 }
