//go:build !linux && !js

package sound

func hushALSA() {}
