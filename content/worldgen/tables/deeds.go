package tables

import (
	"acdream/content/dat"
	"acdream/content/record"
	"acdream/content/worldgen/stock"
)

// deeds has a contract and a title for each of the island's errands, in their order.
var deeds = [...]struct{ title, name, description, progress string }{
	{"Rat Catcher", "Rats at the barley", "Kill four Field Rats, east of Lakemeet, and tell a Greeter.", "%d of 4 rats"},
	{"Boar Hunter", "Boars in the south", "Kill three Wild Boars, south of Lakemeet, and tell a Greeter.", "%d of 3 boars"},
	{"Warden's Bane", "The Vault", "Put the Vault Warden to rest, and tell a Greeter.", "The Warden still walks"},
}

// putDeeds puts the titles' words in the language file, as the retail game has them.
func putDeeds(s *stock.Stock, language *dat.Writer) {
	contracts, keys, words := &record.ContractTable{ID: record.ContractTableID}, &record.EnumNames{ID: record.TitleKeysID}, &record.StringTable{ID: record.TitleWordsID, Language: 1}
	for i, d := range deeds {
		which, key := uint32(i+1), "ID_CharacterTitle_"+string(rune('A'+i))
		contracts.Contracts = append(contracts.Contracts, record.Contract{ID: which, Name: d.name, Description: d.description, Progress: d.progress, Giver: "Greeter", Taker: "Greeter"})
		keys.Names = append(keys.Names, record.EnumName{Key: which, Name: key})
		words.Entries = append(words.Entries, record.StringEntry{Key: record.TextHash([]byte(key)), Parts: []string{d.title}})
	}
	s.Put(contracts)
	s.Put(keys)
	s.PutIn(language, words)
}
