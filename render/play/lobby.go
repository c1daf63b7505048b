package play

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"acdream/content/dat"
	"acdream/content/text"
	"acdream/render/hud"
)

// ChooseWorld asks for a folder of game files, which is empty for the built-in
// world. problem is why the last choice did not work. It is not ok if the player quits.
func (w *Window) ChooseWorld(ctx context.Context, problem error) (folder string, ok bool) {
	found := FindGames(w.Settings.Get().Last.Folder)
	for ; ; problem = nil {
		answer, _ := w.ask(ctx, &hud.Start{Found: found, Problem: words(problem)}, nil)
		if answer.Choice == hud.Browse {
			if answer = w.browse(ctx); answer.Choice == hud.Back {
				continue
			}
		}
		return answer.Text, answer.Choice == hud.Accept
	}
}

// FindGames returns the folders that hold the game's files: of those given, and
// then the current one, the program's own and the usual ones.
func FindGames(first ...string) (found []string) {
	program, _ := os.Executable() // without it there is one place less to look
	for _, dir := range slices.Concat(first, []string{".", program}, dat.UsualDirs()) {
		if dir, err := dat.FindDir(dir); err == nil && !slices.Contains(found, dir) && list(dir).HoldsGame {
			found = append(found, dir)
		}
	}
	return found
}

func (w *Window) browse(ctx context.Context) hud.Answer {
	typed, here := "~", ""
	for {
		dir, err := dat.FindDir(typed)
		if err == nil {
			here = dir
		}
		screen := list(here)
		if err != nil {
			screen.Problem = words(err)
		}
		answer, _ := w.ask(ctx, screen, nil)
		if typed = answer.Text; answer.Choice != hud.Browse {
			return answer
		}
	}
}

func list(dir string) *hud.Folders {
	entries, err := os.ReadDir(dir)
	screen := &hud.Folders{Dir: dir, Problem: words(err)}
	for _, entry := range entries {
		screen.HoldsGame = screen.HoldsGame || strings.EqualFold(entry.Name(), dat.Portal.FileName())
		folder := entry.IsDir()
		if entry.Type()&os.ModeSymlink != 0 {
			info, err := os.Stat(filepath.Join(dir, entry.Name()))
			folder = err == nil && info.IsDir()
		}
		if folder {
			screen.Names = append(screen.Names, entry.Name())
		}
	}
	// Hidden folders come last, and not never: Wine keeps its games in one.
	key := func(name string) string { return strings.Replace(strings.ToLower(name), ".", "\U0010FFFF", 1) }
	slices.SortFunc(screen.Names, func(a, b string) int { return strings.Compare(key(a), key(b)) })
	return screen
}

func words(err error) string {
	if err == nil {
		return ""
	}
	return hud.Sentence(text.Plain(err.Error()))
}

// Wait runs a job behind a progress bar. Its button ends the job's context.
func (w *Window) Wait(ctx context.Context, title, detail string, job func(ctx context.Context, progress func(done, total int)) error) error {
	ctx, cancel := context.WithCancel(ctx)
	screen, asked := &hud.Progress{Title: title, Detail: detail}, make(chan struct{})
	go func() {
		defer close(asked)
		defer cancel()
		w.ask(ctx, screen, nil)
	}()
	defer func() { cancel(); <-asked }()
	return job(ctx, func(done, total int) { w.post(func() { screen.Done, screen.Total = done, total }) })
}
