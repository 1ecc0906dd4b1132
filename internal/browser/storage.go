//go:build js

package browser

import (
	"errors"
	"io/fs"
	"syscall/js"
)

// Storage is the profile.Storage of the browser's localStorage, with an item for each file.
type Storage struct{}

// Other pages may share the storage.
const prefix = "saucerhunt/"

// call fails if the storage is blocked or full.
func (Storage) call(method string, args ...any) (result js.Value, err error) {
	var storage js.Value
	// Value.Get cannot catch what a blocked storage throws.
	if try(func() { storage = js.Global().Get("Reflect").Call("get", js.Global(), "localStorage") }) != nil || !storage.Truthy() {
		return result, errors.New("it is blocked")
	}
	if try(func() { result = storage.Call(method, args...) }) != nil {
		return result, errors.New("it is full")
	}
	return result, nil
}

// Read implements profile.Storage.
func (s Storage) Read(name string) (string, error) {
	item, err := s.call("getItem", prefix+name)
	if err != nil || item.IsNull() {
		return "", fs.ErrNotExist // the next save reports blocked storage
	}
	return item.String(), nil
}

// Write implements profile.Storage.
func (s Storage) Write(name string, contents []byte) error {
	_, err := s.call("setItem", prefix+name, string(contents))
	return err
}

// Rename implements profile.Storage.
func (s Storage) Rename(from, to string) error {
	contents, err := s.Read(from)
	if err == nil {
		err = s.Write(to, []byte(contents))
	}
	if err == nil {
		_, err = s.call("removeItem", prefix+from)
	}
	return err
}

// Place implements profile.Storage.
func (Storage) Place(name string) string {
	if name == "" {
		return "this browser's storage"
	}
	return "this browser's " + name
}
