package testkit

// Must returns the value.
func Must[Value any](value Value, err error) Value {
	Succeed(err)
	return value
}

// Succeed is Must for a call with no value.
func Succeed(err error) {
	if err != nil {
		panic(err)
	}
}
