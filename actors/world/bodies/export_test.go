package bodies

import "acdream/content/id"

// Has reports whether a live object has a body.
func (s *Set) Has(guid id.Object) bool { return s.live[guid] != nil }
