// Package bots tests acdream/actors/bot as another program would use it.
package bots
