package message

import "acdream/content/dat"

// VersionsOf returns what a set of DATs answers a DatInterrogation with.
func VersionsOf(set *dat.Set) []DatVersion {
	var versions []DatVersion
	for _, known := range []struct {
		kind dat.Kind
		name DatFile
	}{{dat.Portal, DatPortal}, {dat.Language, DatLanguage}, {dat.Cell, DatCell}, {dat.HighRes, DatHighRes}} {
		if file := set.File(known.kind); file != nil {
			versions = append(versions, DatVersion{File: known.name, Iteration: uint32(file.Iteration().Count)})
		}
	}
	return versions
}
