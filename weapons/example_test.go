package weapons_test

import (
	"fmt"

	"saucerhunt/weapons"
)

func Example() {
	rail := weapons.Config{Name: "rail", Damage: 8, Speed: 4, AoE: 0}.Weapon()
	fmt.Println(rail.FlightTicks(weapons.Cells(20), weapons.BaseTick), "ticks of flight")
	fmt.Println(rail.Hits(weapons.Cells(3), weapons.Cells(3)), rail.Hits(weapons.Cells(3.1), weapons.Cells(3)))
	// Output:
	// 5 ticks of flight
	// true false
}
