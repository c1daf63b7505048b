// Package pictures draws the conformance world, and compares what it sees with
// the pictures in testdata. After a change that is meant to show, look at the
// new pictures and keep them:
//
//	go test ./tests/pictures -out DIR    # saves them there, and -width 1280 makes them larger
//	go test ./tests/pictures -update
package pictures
