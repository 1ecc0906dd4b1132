package uplink

import (
	"math"
	"math/bits"
)

// A table holds the impact of each command, by row, in each place of the order.
type table [MostPlanned][MostPlanned]int64

// bestForFirstPlace returns the row that takes place 0 in the assignment of n
// rows to n places with the greatest total. It is the Hungarian method, in n³
// steps, and spoils the table.
func (t *table) bestForFirstPlace(n int) int {
	t.toCosts(n)
	// Rows and places count from 1 here; place 0 holds the row being added.
	var rowPotential, placePotential [MostPlanned + 1]int64
	var holder, cameFrom [MostPlanned + 1]int
	for row := 1; row <= n; row++ {
		// This is Dijkstra's search for the nearest free place, through places whose holders would move.
		var distance [MostPlanned + 1]int64
		for place := 1; place <= n; place++ {
			distance[place] = math.MaxInt64
		}
		place, all := 0, uint32(1)<<(n+1)-1
		unvisited := all
		for holder[0] = row; holder[place] != 0; {
			unvisited &^= 1 << place
			costs, base := &t[holder[place]-1], distance[place]-rowPotential[holder[place]]
			least, nearest := int64(math.MaxInt64), 0
			for rest := unvisited; rest != 0; rest &= rest - 1 {
				next := bits.TrailingZeros32(rest)
				shortest, from := distance[next], cameFrom[next]
				if through := base + costs[next-1] - placePotential[next]; through < shortest {
					shortest, from = through, place
				}
				distance[next], cameFrom[next] = shortest, from
				if shortest < least {
					least, nearest = shortest, next
				}
			}
			place = nearest
		}
		for rest := all &^ unvisited; rest != 0; rest &= rest - 1 {
			visited := bits.TrailingZeros32(rest)
			rowPotential[holder[visited]] += distance[place] - distance[visited]
			placePotential[visited] -= distance[place] - distance[visited]
		}
		for ; place != 0; place = cameFrom[place] {
			holder[place] = holder[cameFrom[place]]
		}
	}
	return holder[1] - 1
}

// toCosts negates the impacts, and fills low bits so that ties go to the order
// of the rows. Impacts beyond 2⁴⁴ lose their last bits, to leave room for sums.
func (t *table) toCosts(n int) {
	const keptBits, tieBits = 44, 12
	var largest int64
	for row := range n {
		for _, impact := range t[row][:n] {
			largest = max(largest, impact, -impact)
		}
	}
	shift := max(0, bits.Len64(uint64(largest))-keptBits)
	for row := range n {
		for place, impact := range t[row][:n] {
			t[row][place] = -(impact>>shift<<tieBits + int64(row*place))
		}
	}
}
