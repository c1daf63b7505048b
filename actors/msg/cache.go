package msg

import (
	"acdream/actors/runtime/kernel"
)

// AskCache asks Dat or Pak for a Cache.
type AskCache struct{}

// Cache is how the cache of Dat or Pak is doing.
type Cache struct {
	Owner                        kernel.Address
	Bytes, Limit, Hits, Requests int
}

func (AskCache) About() kernel.Subject { return kernel.Subject{} }
func (Cache) About() kernel.Subject    { return kernel.Subject{} }
