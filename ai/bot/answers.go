package bot

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"

	"saucerhunt/weapons"
)

// This file has what a program answers. Its whole numbers are read as floats, since some languages write 1 as 1.0.

type actAnswer struct {
	Fire  []*float64 `json:"fire"`
	Sleep *struct {
		Tick      *float64 `json:"tick"`
		LeadTicks *float64 `json:"lead_ticks"`
	} `json:"sleep"`
}

// weapons returns those that it fires, of so many.
func (a actAnswer) weapons(count int) (fired []weapons.ID, _ error) {
	for _, number := range a.Fire {
		if number == nil {
			return nil, errors.New(`has null in "fire"`)
		}
		index, valid := indexOf(*number, count)
		if !valid {
			return nil, fmt.Errorf("fired weapon %v, and the weapons are 0 to %d", *number, count-1)
		}
		fired = append(fired, weapons.ID(index))
	}
	return fired, nil
}

type chooseAnswer struct {
	Send *float64 `json:"send"`
	Drop *float64 `json:"drop"`
}

const printElsewhere = "print anything else to standard error"

// decode's error is a phrase that can follow the program's name.
func decode(line []byte, answer any) error {
	line = bytes.TrimSpace(line)
	err := json.Unmarshal(line, answer)
	if mistyped, is := errors.AsType[*json.UnmarshalTypeError](err); is && mistyped.Field != "" {
		field := strings.TrimPrefix(mistyped.Field, "actAnswer.") // as Go names one that is embedded
		wants := map[string]string{"fire": "a list of numbers", "sleep": `an object, such as {"tick": 50}`, "shield": "true or false"}[field]
		return fmt.Errorf("answered %s, in which %q must be %s", excerpt(line), field, cmp.Or(wants, "a number"))
	}
	if err != nil || line[0] != '{' {
		return fmt.Errorf("answered %s, which is no JSON object; %s", excerpt(line), printElsewhere)
	}
	return nil
}

func excerpt(line []byte) string {
	const most = 100
	if len(line) > most {
		return fmt.Sprintf("%#q…", line[:most])
	}
	return fmt.Sprintf("%#q", line)
}

// indexOf returns a number as an index of so many things, or false if it is none.
func indexOf(number float64, count int) (int, bool) {
	return int(number), number >= 0 && number < float64(count) && number == math.Trunc(number)
}
