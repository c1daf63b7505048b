package app

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"acdream/content/dat"
	"acdream/render/screens"
)

// chooseWorld shows the title screen. Its answer is Back, Join, or Accept with a folder of game
// files, which is empty for the built-in world. problem is why the last choice did not work.
func chooseWorld(ctx context.Context, w *window, problem error) screens.Answer {
	last := w.settings.Get().Last.Folder
	found := findGames(last)
	if _, gone := dat.FindDir(last); last != "" && problem == nil {
		problem = gone
	}
	if problem != nil {
		w.log.Warn(problem.Error())
	}
	picture, err := backdrop()
	for {
		answer, _ := w.ask(ctx, &screens.Start{Found: found, Last: last, Problem: sentence(cmp.Or(problem, err)), Backdrop: picture}, nil)
		if answer.Choice != screens.Browse {
			return answer
		}
		answer = browse(ctx, w)
		if answer.Choice != screens.Back {
			return answer
		}
		problem = nil
	}
}

// findGames returns the folders that hold the game's files: of those given, and
// then the current one, the program's own and the usual ones.
func findGames(first ...string) (found []string) {
	program, _ := os.Executable() // without it there is one place less to look
	for _, dir := range slices.Concat(first, []string{".", program}, dat.UsualDirs()) {
		if dir, err := dat.FindDir(dir); err == nil && !slices.Contains(found, dir) && listFolder(dir).HoldsGame {
			found = append(found, dir)
		}
	}
	return found
}

func browse(ctx context.Context, w *window) screens.Answer {
	typed, here := "~", ""
	for {
		dir, err := dat.FindDir(typed)
		if err == nil {
			here = dir
		}
		screen := listFolder(here)
		if err != nil {
			screen.Problem = sentence(err)
		}
		answer, _ := w.ask(ctx, screen, nil)
		if answer.Choice != screens.Browse {
			return answer
		}
		typed = answer.Text
	}
}

func listFolder(dir string) *screens.Folders {
	entries, err := os.ReadDir(dir)
	screen := &screens.Folders{Dir: dir, Problem: sentence(err)}
	needed := [...]dat.Kind{dat.Portal, dat.Cell, dat.Language}
	for _, kind := range needed {
		if !slices.ContainsFunc(entries, func(e os.DirEntry) bool { return strings.EqualFold(e.Name(), kind.FileName()) }) {
			screen.Missing = append(screen.Missing, kind.FileName())
		}
	}
	screen.HoldsGame = len(screen.Missing) == 0
	if len(screen.Missing) == len(needed) {
		screen.Missing = nil
	}
	for _, entry := range entries {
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
