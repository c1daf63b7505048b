// Package live tests whole runs on real goroutines and sockets.
package live
