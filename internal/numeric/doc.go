// Package numeric has arithmetic that gives the same bits on every processor:
// logarithms, exponentials, counting, and the milliseconds of configs and reports.
package numeric
