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
	var rowPotential, placePotential, slack [MostPlanned + 1]int64
	var holder, cameFrom [MostPlanned + 1]int
	for row := 1; row <= n; row++ {
		var visited [MostPlanned + 1]bool
		for place := range n + 1 {
			slack[place] = math.MaxInt64
		}
		place := 0
		for holder[0] = row; holder[place] != 0; {
			visited[place] = true
			from, least, nearest := holder[place], int64(math.MaxInt64), 0
			for next := 1; next <= n; next++ {
				if visited[next] {
					continue
				}
				if cost := t[from-1][next-1] - rowPotential[from] - placePotential[next]; cost < slack[next] {
					slack[next], cameFrom[next] = cost, place
				}
				if slack[next] < least {
					least, nearest = slack[next], next
				}
			}
			for other := range n + 1 {
				if visited[other] {
					rowPotential[holder[other]] += least
					placePotential[other] -= least
				} else {
					slack[other] -= least
				}
			}
			place = nearest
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
