package invasion

import (
	"slices"

	"saucerhunt/game"
	"saucerhunt/internal/chance"
	"saucerhunt/uplink"
	"saucerhunt/uplink/link"
	"saucerhunt/weapons"
)

// A World is one game. It is not safe for concurrent use.
type World struct {
	rules  *Rules
	link   *link.Link
	stream chance.Stream
	view   View
	record Record
	client client
	over   bool
	inputs []TimedInput

	// entered counts the saucers that have come in sight, and bombs those dropped.
	entered, bombs int
	// open has the commands that have left the queue and are not final, in the order of leaving.
	open []int
	// lastMove is the newest that has arrived.
	lastMove   int
	rechargeAt game.Tick
	// successes counts the saucers destroyed and the bombs stopped.
	successes int
}

// NewWorld returns a game on its first tick. A nil policy is FIFO.
func NewWorld(rules *Rules, policy uplink.Policy, id game.ID) *World {
	w := &World{rules: rules}
	w.link = link.New(func(command, repeat int) uint64 {
		c := &w.record.Commands[command]
		return uint64(w.stream.OfShot(int(c.Pressed), int(c.Action), repeat))
	})
	w.link.KeepLog()
	w.link.Configure(&rules.spec, policy)
	w.Restart(id)
	return w
}

// Restart begins another game in the same memory.
func (w *World) Restart(id game.ID) {
	stream := chance.OfGame(id.Seed, id.Number)
	*w = World{
		rules: w.rules, link: w.link, stream: stream, open: w.open[:0], inputs: w.inputs[:0], client: client{sent: Width / 2, queued: Width / 2},
		view: View{Rules: w.rules, Ghost: Width / 2, Ship: Width / 2, Charges: MostCharges, Saucers: w.view.Saucers[:0], Bombs: w.view.Bombs[:0]},
		record: Record{
			Saucers:  w.rules.appendSaucers(w.record.Saucers[:0], stream.OfSaucer(0, chance.Flight)),
			Commands: append(w.record.Commands[:0], Command{}), Events: w.record.Events[:0],
		},
	}
	for city := range Cities {
		w.view.Lives[city] = CityLives
	}
	for action := range w.view.Delay {
		w.view.Delay[action] = w.rules.Latency
	}
	w.link.Restart(uint64(stream))
	w.link.StartFlows(0, uint64(stream))
}

// View returns what can be seen before the next step.
func (w *World) View() *View { return &w.view }

// Record returns the game so far. It belongs to the world.
func (w *World) Record() *Record { return &w.record }

// Inputs returns those so far, but for the ticks with no press and no new aim. They belong to the world.
func (w *World) Inputs() []TimedInput { return w.inputs }

// Link returns the uplink, for drawing it and for its log. Its commands are numbered as in the record.
func (w *World) Link() *link.Link { return w.link }

// Over reports whether the time is up, or the last city has fallen.
func (w *World) Over() bool { return w.over }

// Play has a player play a whole game, in place of the one so far. It returns the player's error, if that fails.
func (w *World) Play(id game.ID, player Player) error {
	w.Restart(id)
	player.Start(id)
	for !w.over {
		w.Step(player.Act(&w.view))
	}
	if ender, is := player.(Ender); is {
		ender.End(&w.view)
	}
	if failer, is := player.(game.Failer); is {
		return failer.Err()
	}
	return nil
}

// Step plays one tick: the player's commands join the queue, the link sends, commands
// that have crossed it act, bullets and bombs strike, and then the saucers move.
func (w *World) Step(in Input) {
	if w.over {
		return
	}
	in.Aim = min(max(in.Aim, 0), Width)
	in.Fire &= weapons.Only(weapons.ID(len(w.rules.Weapons))) - 1
	if n := len(w.inputs); n == 0 || in != (Input{Aim: w.inputs[n-1].Aim}) {
		w.inputs = append(w.inputs, TimedInput{w.view.Now, in})
	}
	w.press(in)
	w.send()
	w.open = slices.DeleteFunc(w.open, w.advance)
	w.landBombs()
	w.view.Now++
	w.moveSaucers()
	w.recharge()
	if standing := w.view.Lives != [Cities]int{}; !standing || w.view.Now >= w.rules.Ticks {
		w.end(standing)
	}
}

func (w *World) note(event Event) {
	event.Tick = w.view.Now
	w.record.Events = append(w.record.Events, event)
}

// advance takes an open command through this tick, and reports whether it is final.
func (w *World) advance(number int) bool {
	c, now := &w.record.Commands[number], w.view.Now
	switch {
	case c.State != Sent:
	case c.arrives != link.Never && TickOf(c.arrives) <= now:
		w.arrive(number)
	case c.arrives == link.Never && c.copies == 0 && TickOf(c.lastLeft)+w.rules.Latency <= now:
		w.fail(number, Lost)
	}
	switch {
	case c.State != Active:
	case c.Action < w.rules.Shield():
		w.climb(number)
	case now >= c.Arrived+ShieldTicks && c.Points > 0:
		c.State = Hit
	case now >= c.Arrived+ShieldTicks:
		w.fail(number, Miss)
	}
	return c.State >= Hit
}

func (w *World) arrive(number int) {
	c, ship := &w.record.Commands[number], w.view.Ship
	c.State, c.Arrived, c.From = Active, w.view.Now, ship
	switch c.Action {
	case w.rules.Move():
		c.State = Hit
		if number > w.lastMove { // or else a newer one has overtaken it
			w.view.Ship, w.lastMove = c.Aim, number
		}
	case w.rules.Shield():
		w.note(Event{Kind: ShieldRaised, X: CityX(c.City), Command: number})
	default:
		c.X = min(max(c.Aim, ship-Swivel), ship+Swivel)
		w.note(Event{Kind: Launched, X: ship, Command: number})
	}
}

// climb sets a bullet off at the lowest saucer that it reaches on this tick.
func (w *World) climb(number int) {
	c, v := &w.record.Commands[number], &w.view
	weapon, age := &w.rules.Weapons[c.Action], v.Now-c.Arrived
	row := Rows + 1
	for i := range v.Saucers {
		if s := &v.Saucers[i]; weapon.climb[s.Row] == age && s.Row < row && v.Touches(weapon, s, c.X, s.Row, v.Now) {
			row = s.Row
		}
	}
	switch {
	case row <= Rows:
		w.explode(number, row)
	case age >= weapon.climb[Rows]:
		w.fail(number, Miss)
	}
}

func (w *World) explode(number, row int) {
	c, v := &w.record.Commands[number], &w.view
	weapon, kills := &w.rules.Weapons[c.Action], 0
	c.State = Miss
	for i := range v.Saucers {
		s := &v.Saucers[i]
		if !v.Touches(weapon, s, c.X, row, v.Now) {
			continue
		}
		damage, points := s.Struck(weapon, &kills)
		if damage == 0 {
			w.note(Event{Kind: Deflected, X: s.X, Row: s.Row, Command: number, Saucer: s.Number})
			continue
		}
		s.Hull -= damage
		w.record.Saucers[s.Number].Hull, w.record.Saucers[s.Number].HitAt = s.Hull, v.Now
		c.State, c.Points = Hit, c.Points+points
		if s.Hull == 0 {
			w.note(Event{Kind: Destroyed, X: s.X, Row: s.Row, Command: number, Saucer: s.Number, Count: kills, Points: points})
		}
	}
	w.successes += kills
	v.Points += c.Points
	w.note(Event{Kind: Blast, X: c.X, Row: row, Command: number, Count: kills, Points: c.Points})
}

func (w *World) landBombs() {
	v := &w.view
	for len(v.Bombs) > 0 && v.Bombs[0].Lands <= v.Now {
		bomb := v.Bombs[0]
		v.Bombs = slices.Delete(v.Bombs, 0, 1)
		switch shield := w.shieldOver(bomb.City); {
		case v.Lives[bomb.City] == 0:
		case shield > 0:
			w.block(shield)
		default:
			v.Lives[bomb.City]--
			w.note(Event{Kind: CityHit, X: CityX(bomb.City), Count: v.Lives[bomb.City]})
			w.blameForBomb(bomb)
		}
	}
}

// shieldOver returns the last shield that is up over a city, or 0.
func (w *World) shieldOver(city int) (shield int) {
	for _, number := range w.open {
		if c := &w.record.Commands[number]; c.Action == w.rules.Shield() && c.State == Active && c.City == city {
			shield = number
		}
	}
	return shield
}

func (w *World) block(shield int) {
	c, v := &w.record.Commands[shield], &w.view
	event := Event{Kind: Blocked, X: CityX(c.City), Command: shield, Points: ShieldPoints}
	if v.Now-c.Arrived <= LateTicks {
		event.Count, event.Points = 1, ShieldPoints+LatePoints
	}
	if c.Points == 0 {
		v.Charges = min(v.Charges+1, MostCharges)
	}
	c.Points += event.Points
	v.Points += event.Points
	w.successes++
	w.note(event)
}

func (w *World) recharge() {
	switch v := &w.view; {
	case v.Charges == MostCharges:
		w.rechargeAt = v.Now + RechargeTicks
	case v.Now >= w.rechargeAt:
		v.Charges, w.rechargeAt = v.Charges+1, v.Now+RechargeTicks
	}
}

func (w *World) moveSaucers() {
	v, all := &w.view, w.record.Saucers
	for ; w.entered < len(all) && all[w.entered].Enters-DiveTicks <= v.Now; w.entered++ {
		s := &all[w.entered]
		v.Saucers = append(v.Saucers, Sighting{
			Number: w.entered, Kind: s.Kind, Row: s.Row, Enters: s.Enters, Leaves: s.Leaves, FullHull: s.FullHull, Hull: s.Hull, radius: s.Kind.Build().Radius,
		})
	}
	gone := false
	for i := range v.Saucers {
		seen := &v.Saucers[i]
		s := &all[seen.Number]
		seen.X, seen.Speed = s.onTick(v.Now)
		if s.Hull == 0 || v.Now >= s.Leaves {
			gone = true
		} else if s.nextBomb > 0 && s.nextBomb == v.Now {
			s.nextBomb += s.bombEvery()
			w.dropBomb(seen)
		}
	}
	if gone {
		v.Saucers = slices.DeleteFunc(v.Saucers, func(s Sighting) bool { return s.Hull == 0 || v.Now >= s.Leaves })
	}
}

func (w *World) dropBomb(from *Sighting) {
	v := &w.view
	lands := v.Now + w.rules.bombTicks
	if w.rules.tunnels { // a bomb falls slower if no shield could leave in time
		lead := w.rules.Latency + ShieldTicks/2
		lands = max(lands, TickOf(w.link.Opens(TimeOf(max(0, lands-lead))))+lead)
	}
	if lands < w.rules.Ticks {
		v.Bombs = append(v.Bombs, Bomb{Number: w.bombs, City: v.nearestCity(from.X), Dropped: v.Now, Lands: lands, X: from.X, Row: from.Row})
		w.bombs++
		w.note(Event{Kind: BombDropped, X: from.X, Row: from.Row, Saucer: from.Number})
	}
}

// nearestCity returns one that stands, if any does.
func (v *View) nearestCity(x weapons.Distance) (nearest int) {
	least := 2 * Width
	for city, lives := range v.Lives {
		if distance := max(CityX(city)-x, x-CityX(city)); lives > 0 && distance < least {
			nearest, least = city, distance
		}
	}
	return nearest
}

func (w *World) end(standing bool) {
	r, v := &w.record, &w.view
	w.over = true
	w.blameQueue()
	if r.BossEscaped = slices.ContainsFunc(r.Saucers, func(s Saucer) bool { return s.Kind == Boss && s.Hull > 0 }); !standing || r.BossEscaped {
		return
	}
	r.CityBonus = v.CityBonus()
	r.ThriftBonus = weapons.Points(max(0, 2*w.successes-w.client.presses)) * ThriftPoints
	v.Points += r.CityBonus + r.ThriftBonus
	r.Passed = v.Points >= weapons.PointsOf(w.rules.Stage.OneStar)
}
