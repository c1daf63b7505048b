package loop

import (
	"context"
	"errors"
	"image"
	"strings"
	"testing"

	"go.uber.org/zap"

	"acdream/actors/msg"
	"acdream/render/scene"
	"acdream/tests/fixture"
)

func openForTest(t *testing.T) *Loop {
	fixture.LockThreadForGL(t)
	l, err := OpenOffscreen(zap.NewNop())
	fixture.Needs(t, err)
	t.Cleanup(l.Close)
	return l
}

func TestDrawingOutlastsTheContextUntilTheWorkHasEnded(t *testing.T) {
	l := openForTest(t)
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	err := l.RunBeside(ctx, Hooks{}, func(context.Context) error {
		l.Feed.Take(msg.Draw{Frame: &scene.Frame{InPortalSpace: true}})
		_, err := Display{Loop: l, Size: image.Pt(8, 8)}.Shot()
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := (Display{Loop: l}).Shot(); !errors.Is(err, ErrStopped) {
		t.Errorf("a picture afterwards: %v", err)
	}
}

func TestAFailureToDrawEndsTheWorkAndIsToldOnce(t *testing.T) {
	l := openForTest(t)
	err := l.RunBeside(t.Context(), Hooks{}, func(ctx context.Context) error {
		l.Feed.Take(msg.Apply{Change: scene.Drop{}}) // which it does not hold
		<-ctx.Done()
		return context.Cause(ctx)
	})
	if err == nil || errors.Is(err, context.Canceled) || strings.Contains(err.Error(), "\n") {
		t.Errorf("it ended with %v", err)
	}
}
