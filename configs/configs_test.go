package configs_test

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"saucerhunt/configs"
	"saucerhunt/game"
	"saucerhunt/game/gametest"
	"saucerhunt/headless/hunt"
	"saucerhunt/internal/prose"
	"saucerhunt/internal/testkit"
)

const gun = "\n[[weapon]]\nname = \"gun\"\ndamage = 1\nspeed = 4\naoe = 2\n"

// load reads text as the file c.toml, in a folder that the test has entered.
func load(t rapid.TB, text string, overrides ...string) (hunt.Config, error) {
	t.Helper()
	if err := os.WriteFile("c.toml", []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return configs.Load(hunt.DefaultConfig(), "c.toml", overrides...)
}

func TestPresetsAreTheReferenceConfigs(t *testing.T) {
	for name, want := range map[string]game.Config{"paper": gametest.Paper(), "Salvo": gametest.Salvo()} {
		config, err := configs.Load(hunt.DefaultConfig(), name)
		for i := range config.Weapons {
			config.Weapons[i].Name = want.Weapons[i].Name
		}
		if err != nil || !reflect.DeepEqual(config.Config, want) {
			t.Errorf("%s: %+v, %v; want %+v", name, config, err, want)
		}
	}
}

func TestMistakesNameTheFileTheKeyAndTheFix(t *testing.T) {
	t.Chdir(t.TempDir())
	with := func(old, replacement string) string { return strings.Replace(gun, old, replacement, 1) }
	for text, want := range map[string]string{
		"[network]\nlatncy_ms = 1" + gun:          "network.latncy_ms: unknown key; did you mean network.latency_ms?",
		"[network]\ngap = 1" + gun:                "network.gap: unknown key; did you mean network.gap_ms?",
		"[game]\npolicy = 1" + gun:                "game.policy: unknown key; did you mean network.policy?",
		"latency_ms = 1" + gun:                    "latency_ms: unknown key; did you mean network.latency_ms?",
		"[netwk]" + gun:                           "netwk: unknown table; did you mean network?",
		with("weapon", "weapons"):                 "weapons: unknown table; did you mean weapon?",
		with("damage", "dmg"):                     "weapon.gun.dmg: unknown key; did you mean weapon.gun.damage?",
		with("[[weapon]]", "[weapon]"):            "weapon: is a table; start each weapon with [[weapon]], in double brackets",
		"network = 3" + gun:                       "network: is 3; write it as a [network] table",
		with("4", `"fast"`):                       `weapon.gun.speed: the text "fast" is not allowed; use a number from 0.001 to 1000`,
		with("4", "0"):                            "weapon.gun.speed: 0 is not allowed; use a number from 0.001 to 1000",
		with("2", "-2"):                           "weapon.gun.aoe: -2 is not allowed; use a number from 0 to 10000",
		with("2", "nan"):                          "weapon.gun.aoe: NaN is not allowed; use a number from 0 to 10000",
		with("2", "inf"):                          "weapon.gun.aoe: +Inf is not allowed; use a number from 0 to 10000",
		with("1", "1.2346"):                       "weapon.gun.damage: 1.2346 has more than three decimals; use 1.235",
		with("speed = 4", ""):                     "weapon.gun.speed: is missing; add it, as a number from 0.001 to 1000",
		with(`"gun"`, `" "`):                      "weapon[1].name: is empty; give it a name",
		with("gun", `a\nb`):                       `weapon[1].name: "a\nb" holds a control character; use one line of plain text`,
		with("gun", strings.Repeat("x", 33)):      "weapon[1].name: is too long; use at most 32 characters",
		gun + with("gun", "Gun"):                  `weapon.Gun.name: two weapons are named "Gun"; rename one`,
		"":                                        "weapon: there is none; add a [[weapon]] table with name, damage, speed and aoe",
		strings.Repeat(gun, 65):                   "weapon: there are 65; keep at most 64",
		"network.policy = \"lifo\"" + gun:         `network.policy: unknown policy "lifo"; use ` + prose.List(hunt.PolicyNames(), "or"),
		"saucer.dies_on_hit = 1" + gun:            "saucer.dies_on_hit: 1 is not allowed; use true or false",
		"saucer.min_leg_ticks = 1.5" + gun:        "saucer.min_leg_ticks: 1.5 is not allowed; use a whole number from 1 to 100000",
		"saucer.min_leg_ticks = 16" + gun:         "saucer.min_leg_ticks: 16 is more than saucer.max_leg_ticks (15); lower the one or raise the other",
		"game.duration_s = 0.01" + gun:            "game.duration_s: 0.01 is less than one tick; raise it or lower game.tick_ms",
		"calibration.games = 299" + gun:           "calibration.games: 299 is not allowed; use a whole number from 300 to 100000",
		gun + "Speed = 3":                         "weapon.gun.speed: is given twice, in different letter case; remove one",
		"format_version = 2\nnew = 1" + gun:       "format_version: 2 is newer than this program reads (1); upgrade saucerhunt",
		with("4", "0,25"):                         "line 5: speed = 0,25: write a number with a decimal point and no commas",
		with("4", ".25"):                          "line 5: speed = .25: put a 0 before the decimal point",
		with(`"gun"`, "“gun”"):                    `line 3: name = “gun”: use straight quotes (") in place of curly ones`,
		with(`"gun"`, `"C:\Users\me"`):            `line 3: name = "C:\Users\me": in double quotes a backslash starts an escape; put a Windows path in single quotes, as in 'C:\logs\ping.txt'`,
		with(`"gun"`, `"C:\temp\logs\"`):          `line 3: name = "C:\temp\logs\": in double quotes a backslash starts an escape; put a Windows path in single quotes, as in 'C:\logs\ping.txt'`,
		with(`"gun"`, "gun"):                      "line 3: name = gun: put text in quotes",
		"[network]\ngap_ms = 99ms" + gun:          "line 2: gap_ms = 99ms: write the number alone, in the key's unit",
		"[saucer]\ndies_on_hit = False" + gun:     "line 2: dies_on_hit = False: write true or false, in lower case",
		"[network]\ngap_ms = 1\ngap_ms = 2" + gun: "line 3: gap_ms = 2: this is given twice; remove or merge one",
		strings.Repeat("a.", 30_000) + "a = 1":    "has more than 1000 dots and braces outside comment lines; check that it is the right file",
		strings.Repeat("#", 70_000):               "is larger than the limit of 64 KiB; check that it is the right file",
	} {
		if _, err := load(t, text); err == nil || err.Error() != "c.toml: "+want {
			t.Errorf("%.60q\n got %v\nwant c.toml: %s", text, err, want)
		}
	}
}

func TestLooseSpellingsGiveTheCleanConfig(t *testing.T) {
	t.Chdir(t.TempDir())
	want, err := load(t, "[network]\npolicy = \"priority\"\ngap_ms = 0\n[saucer]\nrespawn_ticks = 9"+gun)
	if err != nil {
		t.Fatal(err)
	}
	got, err := load(t, "\uFEFFFormat_Version = 1\nweapon = [{Name = 'gun', damage = 1.0, speed = 4e0, AoE = 2}]\r\n"+
		"[Network]\r\nPolicy = \" Priority\"\r\ngap_ms = -0.0\r\n[saucer]\r\nrespawn_ticks = 9.0")
	if err != nil || string(configs.Encode(got, "")) != string(configs.Encode(want, "")) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestOverrides(t *testing.T) {
	t.Chdir(t.TempDir())
	config, err := load(t, strings.Replace(gun, "gun", "a.b=c", 1),
		"network.gap_ms=1", "network.gap_ms = 2.5", "network.policy='PRIORITY'", "saucer.dies_on_hit=False",
		"weapon.A.B=C.damage=7", "weapon.a.b=c.name=5", "weapon.5.aoe=0")
	if want := "7:4:0"; err != nil || config.Network.GapMS != 2.5 || config.Network.Policy != game.Priority || config.Saucer.DiesOnHit ||
		config.Weapons[0].Name != "5" || config.Weapons[0].Damage != 7 || config.Weapons[0].AoE != 0 {
		t.Errorf("got %+v, %v; want a weapon 5 of %s on a priority link", config, err, want)
	}
	for override, want := range map[string]string{
		"network.gap_ms":        "network.gap_ms: has no value; write KEY=VALUE, as in network.latency_ms=100",
		"network.gap_ms=":       `network.gap_ms: the text "" is not allowed; use a number from 0 to 1000000000`,
		"network.gap_ms=-1":     "network.gap_ms: -1 is not allowed; use a number from 0 to 1000000000",
		"weapon.gun=3":          "weapon.gun: is a table; set one of its keys, such as weapon.gun.damage",
		"weapon.gun.name=":      "weapon[1].name: is empty; give it a name",
		"weapon.gin.speed=1":    "weapon.gin.speed: unknown key; did you mean weapon.gun.speed?",
		"saucer.dies_on_hit=no": `saucer.dies_on_hit: the text "no" is not allowed; use true or false`,
	} {
		if _, err := load(t, gun, override); err == nil || err.Error() != "c.toml with --set: "+want {
			t.Errorf("%s\n got %v\nwant %s", override, err, want)
		}
	}
}

func TestLoadLeavesTheDefaultsAlone(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("empty.toml", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	defaults := hunt.DefaultConfig()
	defaults.Config = gametest.Paper()
	config, err := configs.Load(defaults, "empty.toml", "weapon.w0.damage=9")
	if err != nil || config.Weapons[0].Damage != 9 || defaults.Weapons[0].Damage != 1 {
		t.Errorf("loaded %+v, %v, and the defaults became %+v", config.Weapons, err, defaults.Weapons)
	}
}

func TestEncodedConfigsLoadUnchanged(t *testing.T) {
	t.Chdir(t.TempDir())
	testkit.CheckProperty(t, 100, func(t *rapid.T) {
		want := hunt.DefaultConfig()
		want.Config = gametest.DrawConfig(t)
		want.Weapons[0].Name = rapid.StringMatching(`[a-v"'\\#= é光🛸]{1,9}x`).Draw(t, "name")
		if got, err := load(t, string(configs.Encode(want, "two\nlines"))); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v, %v; want %+v", got, err, want)
		}
	})
}

func FuzzLoad(f *testing.F) {
	f.Add(gun, "weapon.gun.speed=2")
	f.Add("[network]\nlatency_ms = 1979-05-27\n[[weapon]]\n", "=")
	f.Fuzz(func(t *testing.T, text, override string) {
		path := t.TempDir() + "/c.toml"
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := configs.Load(hunt.DefaultConfig(), path, override); err != nil && strings.ContainsAny(err.Error(), "\n\r\x1b") {
			t.Errorf("the error is not one plain line: %q", err)
		}
	})
}
