package model

// Catalog holds every model that a layout can place.
type Catalog struct {
	*Kit
	Plants
	Furniture
	Street
	Landmarks
}

// Catalog makes all the models, and the Region.
func (k *Kit) Catalog() *Catalog {
	fires := k.fires()
	c := &Catalog{k, k.plants(), k.furniture(fires), k.street(fires), k.landmarks()}
	k.door()
	k.portal()
	k.region(c.Plants)
	return c
}
