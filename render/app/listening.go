package app

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"acdream/actors/recording"
	"acdream/content/sound"
	"acdream/render/audio"
	"acdream/render/panels"
)

// setVolumes follows the settings, and whether the window has the keyboard.
func (f *frontEnd) setVolumes() {
	if f.run == nil {
		return
	}
	var volumes [sound.Classes]float32
	if s := f.prefs.Sound; !f.unfocused || !s.MuteWithoutFocus {
		volumes = [...]float32{sound.Effects: float32(s.Effects), sound.Ambience: float32(s.Ambience), sound.Interface: float32(s.Interface)}
	}
	f.run.speaker.SetVolumes(volumes)
}

// soundFailed tells of a missing device once, however many runs there are.
func (w *window) soundFailed(err error) {
	if errors.Is(err, audio.ErrNoDevice) {
		w.toldOfSilence.Do(func() {
			w.log.Warn(err.Error())
			w.notify(panels.Toast{Words: sentence(audio.ErrNoDevice)})
		})
	} else {
		w.log.Warn(err.Error())
	}
}

// logChat adds a line to the day's file. Several clients may do so at once.
func logChat(line string) error {
	journals, err := recording.DefaultDir()
	if err != nil {
		return err
	}
	dir, now := filepath.Join(filepath.Dir(journals), "chat"), time.Now()
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(filepath.Join(dir, now.Format(time.DateOnly)+".log"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(file, now.Format(time.TimeOnly), line)
	return errors.Join(err, file.Close())
}
