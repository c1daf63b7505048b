package model

import "acdream/content/worldgen/noise"

// Catalog holds every model that a layout can place.
type Catalog struct {
	*Kit
	Plants
	Furniture
	Street
	Landmarks
	Walkways
	Curios
}

// Catalog makes all the models, and the Region. Lushness scales how much scenery grows, from 0 to 1.
func (k *Kit) Catalog(lushness float32) *Catalog {
	c := &Catalog{Plants: plantMaker{k}.plants()}
	c = c.furnished(k)
	objectMaker{k}.door()
	objectMaker{k}.portal()
	objectMaker{k}.things()
	regionMaker{k}.region(c.Plants, lushness)
	return c
}

// Repainted returns a catalog that shares only its plants with c.
func (c *Catalog) Repainted(seed noise.Seed) *Catalog { return c.furnished(NewKit(c.stock, seed)) }

func (c *Catalog) furnished(k *Kit) *Catalog {
	fires := k.fires()
	return &Catalog{k, c.Plants, furnitureMaker{k}.furniture(fires), streetMaker{k}.street(fires), landmarkMaker{k}.landmarks(), walkwayMaker{k}.walkways(), curioMaker{k}.curios()}
}
