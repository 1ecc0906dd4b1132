// Package version names the release.
package version

import (
	"fmt"
	"runtime/debug"
)

// Release is the number of this one.
const Release = "0.2.0"

// OfBuild returns the release, and the commit if the build recorded one.
func OfBuild() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return fmt.Sprintf("%s (%.12s)", Release, setting.Value)
			}
		}
	}
	return Release
}

// WrittenBy is the line that closes a report.
func WrittenBy() string { return "Written by saucerhunt " + OfBuild() + "." }
