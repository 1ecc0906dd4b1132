// Package numeric has arithmetic that gives the same bits on every processor:
// logarithms, exponentials, and the milliseconds of configs and reports.
package numeric
