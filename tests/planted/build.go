package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// source returns the text of a bug's file with the bug in it.
func (b bug) source(root string) (string, error) {
	text, err := os.ReadFile(filepath.Join(root, b.file))
	if err != nil {
		return "", err
	}
	if n := strings.Count(string(text), b.was); n != 1 {
		return "", fmt.Errorf("the bug %s changes text that %s has %d times, and must have once:\n%s", b.name, b.file, n, b.was)
	}
	return strings.Replace(string(text), b.was, b.is, 1), nil
}

// build makes acdream with the given bugs in it. The checkout at root is not changed, and work takes the changed files.
func build(ctx context.Context, root, work, program string, planted ...bug) error {
	overlay := struct{ Replace map[string]string }{map[string]string{}}
	for _, b := range planted {
		changed := filepath.Join(work, b.name+".go")
		text, err := b.source(root)
		if err == nil {
			err = os.WriteFile(changed, []byte(text), 0o600)
		}
		if err != nil {
			return err
		}
		overlay.Replace[b.file] = changed
	}
	list := filepath.Join(work, "overlay.json")
	text, err := json.Marshal(overlay)
	if err == nil {
		err = os.WriteFile(list, text, 0o600)
	}
	if err != nil {
		return err
	}
	compile := exec.CommandContext(ctx, "go", "build", "-overlay", list, "-o", program, "./cmd/acdream")
	compile.Dir = root
	if out, err := compile.CombinedOutput(); err != nil {
		return fmt.Errorf("building %s: %w\n%s", filepath.Base(program), err, out)
	}
	return nil
}
