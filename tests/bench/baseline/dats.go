package baseline

import (
	"sync"

	"acdream/content/cache"
	"acdream/content/dat"
	"acdream/content/id"
)

const recordCacheBytes = 64 << 20

// cachedDATs is the DATs, with the assets that were read lately. It is for whoever holds the lock.
type cachedDATs struct {
	*dat.Set
	records *cache.Cache[id.Record, dat.Record]
}

func (d cachedDATs) ReadAsset(which id.Record) (dat.Record, error) {
	if stored, ok := d.records.Get(which); ok {
		return stored, nil
	}
	stored, err := d.Set.ReadAsset(which)
	if err == nil {
		d.records.Put(which, stored, len(stored.Data)+64)
	}
	return stored, err
}

// lockedDATs is the one lock, and a record.Source that takes it for each read.
type lockedDATs struct {
	sync.Mutex
	cached cachedDATs
}

func (d *lockedDATs) ReadAsset(which id.Record) (dat.Record, error) {
	d.Lock()
	defer d.Unlock()
	return d.cached.ReadAsset(which)
}

func (d *lockedDATs) ReadCell(which id.Record) (dat.Record, error) {
	d.Lock()
	defer d.Unlock()
	return d.cached.ReadCell(which)
}
