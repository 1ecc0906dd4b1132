package sound

import "github.com/ebitengine/purego"

// hushALSA stops the ALSA library from printing a page of errors when there is no sound card.
func hushALSA() {
	library, err := purego.Dlopen("libasound.so.2", purego.RTLD_NOW|purego.RTLD_GLOBAL)
	if err != nil {
		return
	}
	if setHandler, err := purego.Dlsym(library, "snd_lib_error_set_handler"); err == nil {
		purego.SyscallN(setHandler, purego.NewCallback(func() {}))
	}
}
