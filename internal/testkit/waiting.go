package testkit

import (
	"flag"
	"strconv"
)

// RunAtOnce lets so many parallel tests run together, however few the cores. Call it from TestMain; -parallel overrides it.
func RunAtOnce(tests int) {
	_ = flag.Set("test.parallel", strconv.Itoa(tests)) // every test program has that flag
}
