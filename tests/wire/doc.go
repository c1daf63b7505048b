// Package wire checks the network packages, together, against what other programs
// wrote: ACE's serialisers, and captures of the retail client.
package wire
