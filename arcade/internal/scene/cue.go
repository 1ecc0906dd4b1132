package scene

// A Sound identifies a sound effect.
type Sound int

// The sound effects. SoundCount is the number of them.
const (
	MoveSound Sound = iota
	SelectSound
	CountSound
	GoSound
	PressSound // its Level is the weapon
	MisfireSound
	LaunchSound // its Level is the weapon
	OvertakeSound
	HitSound // its Level is the multiplier, less one
	CentreSound
	MissSound
	WaveSound
	EndSound
	SoundCount
)

// A Cue asks for a sound, which rises in pitch with its level.
type Cue struct {
	Sound Sound
	Level int
}
