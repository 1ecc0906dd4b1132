// Package samegames has only a test, which pins some games so that every build of it must play them alike.
// .ci/run runs it as WebAssembly, and with and without fused multiply-add.
package samegames
