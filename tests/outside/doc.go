// Package outside tests what the docs offer to other modules, from another module.
package outside
