package game

// A Starter is a policy that is told when each game starts, so that it can forget the last.
// For results to be repeatable, it takes any randomness from the ID. Every player is one.
type Starter interface {
	Start(ID)
}

// A Failer is a policy or a player that can fail, as one that talks to another program may.
// Once it has, it gives any valid answer, and its error ends the game.
type Failer interface {
	// Err returns nil until then.
	Err() error
}

// Err returns the error of a policy that is a Failer.
func (w *World) Err() error {
	if w.failer == nil {
		return nil
	}
	return w.failer.Err()
}
