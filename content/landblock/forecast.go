package landblock

import (
	"acdream/content/asset"
	"acdream/content/id"
	"acdream/content/record"
)

// Forecast lists most of a near landblock's Needs in a small part of the time that
// Load takes, since it reads no model and no room. It lacks the scenery, and leaves
// out whatever cannot be read: that is for Load to report.
func (l *Loader) Forecast(which id.Landblock) []asset.Ref {
	var needs needList
	if info, err := record.ReadLandBlockInfo(l.source, which); err == nil {
		for _, b := range info.Buildings {
			needs.add(asset.Ref{Key: meshOf(b.Model)})
		}
		for _, s := range info.Statics {
			needs.add(asset.Ref{Key: meshOf(s.Model)})
		}
	}
	cells, err := l.source.Cells(which)
	if err != nil {
		return needs.refs
	}
	for _, cell := range cells {
		if stored, err := record.ReadEnvCell(l.source, cell); err == nil {
			needs.add(asset.Ref{Key: shellOf(stored), Cell: cell})
			for _, s := range stored.Statics {
				needs.add(asset.Ref{Key: meshOf(s.Model)})
			}
		}
	}
	return needs.refs
}

// needList gathers assets, each once.
type needList struct {
	refs []asset.Ref
	seen map[asset.Key]bool
}

func (n *needList) add(ref asset.Ref) {
	if n.seen == nil {
		n.seen = map[asset.Key]bool{}
	}
	if !n.seen[ref.Key] {
		n.seen[ref.Key], n.refs = true, append(n.refs, ref)
	}
}

func meshOf(model id.Model) asset.Key {
	if _, setup := record.SplitModel(model); setup != 0 {
		return asset.Setup(setup)
	}
	return asset.GfxObj(id.GfxObj(model))
}

func shellOf(cell *record.EnvCell) asset.Key {
	return asset.EnvCell(asset.GeometryOf(cell.Environment, cell.Room, cell.Surfaces))
}
