// Package testkit holds what tests share. No other code imports it.
package testkit
