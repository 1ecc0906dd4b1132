//go:build js

// Package browser is what the game needs of a web page, beyond what Ebiten gives it:
// every press with its time, full screen, storage, files and the network.
package browser

import (
	"errors"
	"syscall/js"
)

func document() js.Value { return js.Global().Get("document") }

// on calls handle for each event of a kind, in the capture phase. handle must not block.
func on(target js.Value, kind string, handle func(event js.Value)) {
	target.Call("addEventListener", kind, js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	}), true)
}

// try returns what JavaScript throws during do.
func try(do func()) (err error) {
	defer func() {
		thrown := recover()
		if fault, ok := thrown.(js.Error); ok {
			err = errors.New(fault.Get("message").String())
		} else if thrown != nil {
			panic(thrown)
		}
	}()
	do()
	return nil
}

// await waits for a promise, and returns its value or its error.
func await(promise js.Value) (value js.Value, err error) {
	settled := make(chan struct{})
	fulfilled := js.FuncOf(func(_ js.Value, args []js.Value) any {
		value = args[0]
		close(settled)
		return nil
	})
	defer fulfilled.Release()
	rejected := js.FuncOf(func(_ js.Value, args []js.Value) any {
		err = errors.New(args[0].Get("message").String())
		close(settled)
		return nil
	})
	defer rejected.Release()
	promise.Call("then", fulfilled, rejected)
	<-settled
	return value, err
}
