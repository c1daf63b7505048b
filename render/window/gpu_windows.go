//go:build cgo

package window

/*
// NVIDIA's and AMD's drivers look for these among a program's exports.
__declspec(dllexport) unsigned long NvOptimusEnablement = 1;
__declspec(dllexport) int AmdPowerXpressRequestHighPerformance = 1;
*/
import "C"
