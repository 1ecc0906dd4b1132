package schema

// Unless returns what a key needs in order to act, or "" if that need is met.
func Unless(met bool, need string) string {
	if met {
		return ""
	}
	return need
}
