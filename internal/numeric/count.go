package numeric

// OneIf returns 1 for true and 0 for false. It compiles to no branch, so it is for counting what is as good as random.
func OneIf(truth bool) int32 {
	if truth {
		return 1
	}
	return 0
}
