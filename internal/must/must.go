// Package must lets tests pass over errors that they do not expect, by panicking on one.
package must

// Get returns the value.
func Get[Value any](value Value, err error) Value {
	Succeed(err)
	return value
}

// Succeed is Get for a call with no value.
func Succeed(err error) {
	if err != nil {
		panic(err)
	}
}
