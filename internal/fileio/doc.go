// Package fileio reads text as people really save it, writes files that appear whole or not
// at all, and reads and writes JSON that carries a format version.
package fileio
