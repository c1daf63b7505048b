package baseline

import (
	"slices"
	"sync"

	"acdream/actors/pakactor"
	"acdream/content/asset"
	"acdream/content/cache"
	"acdream/content/extract"
	"acdream/content/pak"
)

const workers = 4

// extracted is an asset that is ready for upload.
type extracted struct {
	pak.Asset
	needs []asset.Ref
}

// meshManager extracts each wanted asset once, with all that it needs in turn.
type meshManager struct {
	extractor *extract.Extractor
	running   sync.WaitGroup

	mu     sync.Mutex
	work   *sync.Cond
	closed bool
	queue  []asset.Ref
	wanted map[asset.Key]bool // from being asked for until released
	ready  map[asset.Key]extracted
	cache  *cache.Cache[asset.Key, extracted]
}

func newMeshManager(dats *lockedDATs) *meshManager {
	m := &meshManager{
		extractor: extract.New(dats), wanted: map[asset.Key]bool{}, ready: map[asset.Key]extracted{},
		cache: cache.New[asset.Key, extracted](pakactor.CacheBytes),
	}
	m.work = sync.NewCond(&m.mu)
	for range workers {
		m.running.Go(m.serve)
	}
	return m
}

func (m *meshManager) close() {
	m.mu.Lock()
	m.closed = true
	m.mu.Unlock()
	m.work.Broadcast()
	m.running.Wait()
}

func (m *meshManager) want(refs []asset.Ref) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.queue = append(m.queue, m.missing(refs)...)
	m.work.Broadcast()
}

// missing returns the assets that are neither wanted already nor cached.
func (m *meshManager) missing(refs []asset.Ref) (missing []asset.Ref) {
	for _, ref := range refs {
		if m.wanted[ref.Key] {
			continue
		}
		m.wanted[ref.Key] = true
		if made, ok := m.cache.Get(ref.Key); ok {
			m.ready[ref.Key] = made
			missing = append(missing, m.missing(made.needs)...)
		} else {
			missing = append(missing, ref)
		}
	}
	return missing
}

func (m *meshManager) serve() {
	m.mu.Lock()
	defer m.mu.Unlock()
	for !m.closed {
		if len(m.queue) == 0 {
			m.work.Wait()
			continue
		}
		ref := m.queue[0]
		m.queue = m.queue[1:]
		m.mu.Unlock()
		var made extracted
		// A flawed record gives what could be made of it, or a placeholder, as in a bake.
		if made.Asset, _ = m.extractor.Asset(ref); made.Mesh != nil {
			made.needs = asset.Refs(made.Mesh.Needs())
		}
		m.mu.Lock()
		m.ready[ref.Key] = made
		m.cache.Put(ref.Key, made, made.Bytes()+256)
		// Its own needs go first, since its landblock is the nearest that waits.
		m.queue = slices.Insert(m.queue, 0, m.missing(made.needs)...)
		m.work.Broadcast()
	}
}

func (m *meshManager) take(key asset.Key) (extracted, bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	made, ok := m.ready[key]
	delete(m.ready, key)
	return made, ok
}

func (m *meshManager) release(key asset.Key) {
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.wanted, key)
}
