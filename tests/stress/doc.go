// Package stress floods and breaks whole clients: small and seeded in its tests,
// and at full size in its benchmarks.
package stress
