package testkit

// Must returns the value, and panics on an error that a test does not expect.
func Must[Value any](value Value, err error) Value {
	Succeed(err)
	return value
}

// Succeed panics on an error that a test does not expect.
func Succeed(err error) {
	if err != nil {
		panic(err)
	}
}
