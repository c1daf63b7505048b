// Package cli runs the real binary as a player's shell does: statuses, JSON, input
// in all its forms, limits, and the commands that the docs print.
package cli
