package pakactor

import (
	"errors"

	"acdream/content/asset"
	"acdream/content/extract"
	"acdream/content/pak"
	"acdream/content/patch"
)

// patchedSource gives each asset as a pak would that was baked from the patched DATs.
type patchedSource struct {
	pak       Source
	view      patch.View
	extractor *extract.Extractor // of view; nil until it is needed
}

// lend takes a texture from the pak unless its own image or palette is patched. A
// mesh does not say which records it was made from, so under patches it is made again.
func (s *patchedSource) lend(ref asset.Ref, patches *patch.Set) (pak.Asset, error) {
	if patches == nil {
		return s.pak.Lend(ref)
	}
	if image, palette, _ := ref.Key.ImageParts(); ref.Key.Kind == asset.Texture && !patches.HasAsset(image.Record()) && !patches.HasAsset(palette.Record()) {
		// A patched Surface may show an image that none did before.
		if baked, err := s.pak.Lend(ref); !errors.Is(err, pak.ErrMissing) {
			return baked, err
		}
	}
	if s.extractor == nil || patches.AssetHash() != s.view.Patches.AssetHash() {
		s.extractor = extract.New(&s.view)
	}
	s.view.Patches = patches
	made, err := s.extractor.Asset(ref)
	if made == (pak.Asset{}) {
		return made, err
	}
	return pak.AsLoaded(ref.Key, made) // as in a bake, a flaw costs only what it touches
}
