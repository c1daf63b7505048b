package app

import (
	"context"
	"strings"
	"sync"

	"go.uber.org/zap"

	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/content/gamefiles"
	"acdream/content/text"
	"acdream/render/loop"
	"acdream/render/panels"
	"acdream/render/screens"
	"acdream/render/settings"
	"acdream/render/ui"
)

const title = "acdream"

// window is the open window, as every goroutine but the render goroutine sees it.
// They reach the frontEnd only by posting work to it.
type window struct {
	log      *zap.Logger
	settings *settings.Store
	stopped  <-chan struct{}
	answers  chan screens.Answer
	front    *frontEnd

	toldOfSilence, toldOfChatLog sync.Once

	// The render goroutine only tries this lock, so it never waits for it.
	mu    sync.Mutex
	posts []func(*frontEnd)
}

// newWindow belongs on the render goroutine. Flags may have made view differ from the settings.
func newWindow(on surface, store *settings.Store, view msg.Configure, log *zap.Logger) *window {
	w := &window{log: log, settings: store, stopped: on.Stopped(), answers: make(chan screens.Answer, 16)}
	w.front = newFrontEnd(w, on, view)
	return w
}

// serve draws while work runs on another goroutine. Closing the window ends work's context.
func (w *window) serve(ctx context.Context, work func(context.Context) error) error {
	ctx, quit := context.WithCancel(ctx)
	defer quit()
	f := w.front
	f.quit = quit
	var saving sync.WaitGroup
	defer saving.Wait()
	saving.Go(w.keepSettings)
	return f.surface.RunBeside(ctx, loop.Hooks{Applied: f.applied, Frame: f.handle, Overlay: f.overlay}, work)
}

// post has the render goroutine do something before its next frame.
func (w *window) post(do func(*frontEnd)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.posts = append(w.posts, do)
}

// takePosts never waits. If it finds the lock held, the posts are left for the next frame.
func (w *window) takePosts() (posts []func(*frontEnd)) {
	if w.mu.TryLock() {
		posts, w.posts = w.posts, nil
		w.mu.Unlock()
	}
	return posts
}

// call is post, and waits until it is done or never will be.
func (w *window) call(do func(*frontEnd)) (done bool) {
	finished := make(chan struct{})
	w.post(func(f *frontEnd) {
		defer close(finished)
		do(f)
		done = true
	})
	select {
	case <-finished:
	case <-w.stopped:
	}
	return done
}

// show puts a screen in place of the world; nil goes back to the world.
func (w *window) show(screen screens.Screen) { w.post(func(f *frontEnd) { f.show(screen) }) }

// ask shows a screen and waits for its answer. It gives up when ctx ends, or when unless does.
func (w *window) ask(ctx context.Context, screen screens.Screen, unless <-chan struct{}) (answer screens.Answer, answered bool) {
	w.show(screen)
	return w.await(ctx, screen, unless)
}

// await is ask for a screen that is shown already.
func (w *window) await(ctx context.Context, screen screens.Screen, unless <-chan struct{}) (answer screens.Answer, answered bool) {
	for {
		select {
		case answer := <-w.answers:
			if answer.To == screen {
				return answer, true
			}
		case <-unless:
			return screens.Answer{}, false
		case <-ctx.Done():
			return screens.Answer{}, false
		}
	}
}

// withProgress runs a job behind a progress bar, whose button ends the job's context.
func (w *window) withProgress(ctx context.Context, title, detail string, job gamefiles.Job) error {
	ctx, cancel := context.WithCancel(ctx)
	screen := &screens.Progress{Title: title, Detail: detail}
	var asking sync.WaitGroup
	defer asking.Wait()
	defer cancel()
	asking.Go(func() {
		defer cancel()
		w.ask(ctx, screen, nil)
	})
	return job(ctx, func(done, total int) { w.post(func(*frontEnd) { screen.Done, screen.Total = done, total }) })
}

// tell shows words on any screen, and logs them.
func (w *window) tell(words string, err error) {
	if err != nil {
		w.log.Warn(words, zap.Error(err))
		words += ": " + err.Error()
	} else {
		w.log.Info(words)
	}
	w.notify(panels.Toast{Words: ui.Sentence(words)})
}

// notify passes an event on to the panels.
func (w *window) notify(event kernel.Message) { w.post(func(f *frontEnd) { f.hud.Notify(event) }) }

// keepSettings saves each change, the last one too.
func (w *window) keepSettings() {
	if w.settings.Problem != nil {
		w.tell("the default settings are in use, and none will be saved until this is mended", w.settings.Problem)
	}
	save := func() {
		if err := w.settings.Save(); err != nil {
			w.tell("the settings are not saved", err)
		}
	}
	for {
		select {
		case <-w.settings.Changed():
			save()
		case <-w.stopped:
			if len(w.settings.Changed()) > 0 {
				save()
			}
			return
		}
	}
}

// sentence words a problem for a screen. It is empty if there is none.
// It leaves out the later lines of an error that name a flag, which are advice for the command line.
func sentence(err error) string {
	if err == nil {
		return ""
	}
	first, rest, _ := strings.Cut(err.Error(), "\n")
	if strings.Contains(rest, " --") {
		return ui.Sentence(text.Plain(first))
	}
	return ui.Sentence(text.Plain(err.Error()))
}
