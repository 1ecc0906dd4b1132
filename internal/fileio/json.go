package fileio

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

// ErrNewer marks a file from a later version of the program, which is not damaged.
var ErrNewer = errors.New("upgrade saucerhunt")

// DecodeJSON reads text of the given format version into document, or says in one line why not.
func DecodeJSON[Document any](text string, version int, document *Document) error {
	var header struct {
		Version *int `json:"format_version"`
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	switch err := decoder.Decode(&header); {
	case errors.Is(err, io.EOF):
		return errors.New("is empty")
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("is cut short: it ends in the middle of its data")
	case err != nil:
		return reword(err)
	case header.Version == nil || *header.Version < 1:
		return errors.New("has no format_version, so it is not one of our files")
	case *header.Version > version:
		return fmt.Errorf("has format version %d, and this program reads %d; %w", *header.Version, version, ErrNewer)
	}
	return reword(json.Unmarshal([]byte(text), document))
}

func reword(err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("is damaged, or is not JSON: %w at byte %d", syntax, syntax.Offset)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if wrong.Field == "" {
			return errors.New("is not one of our files")
		}
		return fmt.Errorf("is damaged: %s cannot be this %s", wrong.Field, wrong.Value)
	}
	return err
}

// EncodeJSON returns a document's file. A large one is not indented, since that could take it past its reader's limit.
func EncodeJSON[Document any](document Document) ([]byte, error) {
	const mostIndented = 1 << 20
	data, err := json.Marshal(document)
	if err == nil && len(data) <= mostIndented {
		data, err = json.MarshalIndent(document, "", "  ")
	}
	return append(data, '\n'), err
}
