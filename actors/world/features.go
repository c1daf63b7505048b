package world

import (
	"acdream/actors/world/character"
	"acdream/actors/world/display"
	"acdream/actors/world/feature"
	"acdream/actors/world/loading"
	"acdream/actors/world/player"
	"acdream/actors/world/population"
	"acdream/actors/world/social"
	"acdream/actors/world/targets"
	"acdream/content/rules"
)

// newFeatures lists the features, in the order in which each message reaches them.
func newFeatures() []feature.Feature {
	return []feature.Feature{
		&population.Feature{},
		character.New(rules.Retail()),
		&social.Feature{},
		&player.Feature{},
		&targets.Feature{},
		&display.Feature{},
		&loading.Feature{},
	}
}
