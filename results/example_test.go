package results_test

import (
	"fmt"

	"saucerhunt/results"
)

func Example() {
	test := results.PairedT([]float64{1.2, 2.4, 1.3, 1.3, 0, 1, 1.8, 0.8, 4.6, 1.4})
	fmt.Printf("t = %.2f, p = %.4f\n", test.Statistic, test.P)
	// Output:
	// t = 4.06, p = 0.0028
}
