package view

// Character is who the player is on a server. It is zero until the server has said.
type Character struct {
	Name                  string
	Health, Stamina, Mana Vital
}

// Vital is health, stamina or mana.
type Vital struct {
	Current uint32 `json:"current"`
	Max     uint32 `json:"max"`
}
