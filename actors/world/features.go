package world

import (
	"acdream/actors/world/allegiance"
	"acdream/actors/world/books"
	"acdream/actors/world/character"
	"acdream/actors/world/combat"
	"acdream/actors/world/deeds"
	"acdream/actors/world/display"
	"acdream/actors/world/examine"
	"acdream/actors/world/feature"
	"acdream/actors/world/fellowship"
	"acdream/actors/world/hearing"
	"acdream/actors/world/housing"
	"acdream/actors/world/inventory"
	"acdream/actors/world/landmarks"
	"acdream/actors/world/loading"
	"acdream/actors/world/magic"
	"acdream/actors/world/player"
	"acdream/actors/world/population"
	"acdream/actors/world/questions"
	"acdream/actors/world/shop"
	"acdream/actors/world/social"
	"acdream/actors/world/targets"
	"acdream/actors/world/trade"
	"acdream/actors/world/wayfaring"
)

// newFeatures lists the features, in the order in which each message reaches them.
func newFeatures() []feature.Feature {
	return []feature.Feature{
		&population.Feature{},
		&character.Feature{},
		&inventory.Feature{},
		combat.New(),
		&magic.Feature{},
		&landmarks.Feature{},
		&shop.Feature{},
		&examine.Feature{},
		&books.Feature{},
		&questions.Feature{},
		&social.Feature{},
		&fellowship.Feature{},
		&allegiance.Feature{},
		&trade.Feature{},
		&housing.Feature{},
		&deeds.Feature{},
		&player.Feature{},
		&wayfaring.Feature{},
		&targets.Feature{},
		&display.Feature{},
		&hearing.Feature{},
		&loading.Feature{},
	}
}
