package main

import (
	"go/parser"
	"go/token"
	"testing"
)

const root = "../.."

func TestEveryBugStillFitsTheSource(t *testing.T) {
	actors := map[string]int{}
	for _, b := range bugs {
		actors[b.actor]++
		text, err := b.source(root)
		if err == nil {
			_, err = parser.ParseFile(token.NewFileSet(), b.file, text, 0)
		}
		if err != nil {
			t.Error(err)
		}
	}
	if len(bugs) < 25 || len(actors) != 6 { // the five, and the server
		t.Errorf("the bugs by actor: %v", actors)
	}
}
