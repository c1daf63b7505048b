package app

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"acdream/content/dat"
	"acdream/render/screens"
)

// chooseWorld asks for a folder of game files, which is empty for the built-in
// world. problem is why the last choice did not work. It is not ok if the player quits.
func chooseWorld(ctx context.Context, w *window, problem error) (folder string, ok bool) {
	found := findGames(w.settings.Get().Last.Folder)
	for {
		answer, _ := w.ask(ctx, &screens.Start{Found: found, Problem: sentence(problem)}, nil)
		if answer.Choice != screens.Browse {
			return answer.Text, answer.Choice == screens.Accept
		}
		answer = browse(ctx, w)
		if answer.Choice != screens.Back {
			return answer.Text, answer.Choice == screens.Accept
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
