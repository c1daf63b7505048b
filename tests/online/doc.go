// Package online tests whole clients against the built-in server, on logical time.
package online
