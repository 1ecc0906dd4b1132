//go:build js

package browser

import (
	"syscall/js"
	"time"
)

// Download offers the player a JSON file.
func (g *Gesture) Download(name string, contents []byte) {
	bytes := js.Global().Get("Uint8Array").New(len(contents))
	js.CopyBytesToJS(bytes, contents)
	urls := js.Global().Get("URL")
	address := urls.Call("createObjectURL", js.Global().Get("Blob").New([]any{bytes}, map[string]any{"type": "application/json"}))
	link := document().Call("createElement", "a")
	link.Set("href", address)
	link.Set("download", name)
	g.Do(func() {
		link.Call("click")
		time.AfterFunc(time.Minute, func() { urls.Call("revokeObjectURL", address) })
	})
}

// A File is one that the player chose.
type File struct{ value js.Value }

// Name returns the file's name, without its folder.
func (f File) Name() string { return f.value.Get("name").String() }

// Head returns at most the first limit bytes of the file.
func (f File) Head(limit int) ([]byte, error) {
	buffer, err := await(f.value.Call("slice", 0, limit).Call("arrayBuffer"))
	if err != nil {
		return nil, err
	}
	contents := make([]byte, buffer.Get("byteLength").Int())
	js.CopyBytesToGo(contents, js.Global().Get("Uint8Array").New(buffer))
	return contents, nil
}

// Choose asks the player for a file. If they choose one, it calls chosen on a new goroutine.
func (g *Gesture) Choose(chosen func(File)) {
	input := document().Call("createElement", "input")
	input.Set("type", "file")
	on(input, "change", func(js.Value) {
		if files := input.Get("files"); files.Length() > 0 {
			go chosen(File{files.Index(0)})
		}
	})
	g.Do(func() { input.Call("click") })
}
