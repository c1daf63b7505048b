// Package structure holds the tree to its rules: who may import whom, and what
// would make a run impossible to replay.
package structure
