package client

import (
	"context"

	"go.uber.org/zap"

	"acdream/content/patch"
	"acdream/content/patch/store"
	"acdream/net/udp"
)

// openPatches makes a server's store the one that is added to, and returns what it
// holds. Without a store the game goes on, and the server sends its patches each time.
func (c *Client) openPatches(server udp.Address) patch.Ref {
	c.patches.Store(nil)
	content := c.options.Content
	if content.PatchDir == "" {
		return patch.Ref{}
	}
	opened, stored, err := store.Open(content.PatchDir, server.String(), content.DATs)
	if err != nil {
		c.options.Log.Warn("this server's patches will not be kept", zap.Error(err))
	}
	c.patches.Store(opened)
	return stored
}

// keepPatch is on Session's goroutine. After one failure it keeps no more, for a
// store must have no gap.
func (c *Client) keepPatch(change patch.Change) {
	kept := c.patches.Load()
	if kept == nil {
		return
	}
	if err := kept.Add(context.Background(), change); err != nil {
		c.patches.CompareAndSwap(kept, nil)
		c.options.Log.Warn("this server's patches are no longer kept, and will be fetched again", zap.Error(err))
	}
}
