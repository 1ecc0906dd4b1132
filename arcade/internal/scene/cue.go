package scene

import "time"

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
	BombSound
	ShieldSound
	BlockSound // its Level is higher for a late shield
	CitySound
	DeflectSound
	MusicSound // its Level is the beat, up to MusicBeats, and as much again while a boss is near
	SoundCount
)

// The music has so many beats of this length, and then repeats.
const (
	MusicBeats = 32
	MusicBeat  = 480 * time.Millisecond
)

// A Cue asks for a sound, which rises in pitch with its level.
type Cue struct {
	Sound Sound
	Level int
}
