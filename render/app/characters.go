package app

import (
	"cmp"
	"context"
	"errors"

	"go.uber.org/zap"

	"acdream/actors/client"
	"acdream/actors/command"
	"acdream/actors/msg"
	"acdream/actors/runtime/kernel"
	"acdream/content/record"
	"acdream/content/rules"
	"acdream/render/screens"
	"acdream/render/settings"
	"acdream/render/ui"
)

// atList carries out an answer of the character list's, other than Back.
func (l *login) atList(ctx context.Context, answer screens.Answer, changed <-chan struct{}) error {
	w, game := l.window, l.run.Client
	switch answer.Choice {
	case screens.Create:
		return l.create(ctx)
	case screens.Restore:
		return l.edit(ctx, "Restoring", answer.Text, msg.RestoreCharacter{Character: answer.Text})
	case screens.Delete:
		if sure, _ := w.ask(ctx, &screens.Deletion{Character: answer.Text}, changed); sure.Choice == screens.Delete {
			return l.edit(ctx, "Deleting", answer.Text, msg.DeleteCharacter{Character: answer.Text})
		}
		return nil
	}
	l.chosen, l.entered = answer.Text, nil
	l.remember(func(last *settings.Last) { last.Character = answer.Text })
	if err := game.ToSession(msg.Enter{Character: answer.Text}); err != nil {
		return err
	}
	w.ask(ctx, &screens.Progress{Title: "Entering", Detail: answer.Text, Final: true}, changed)
	return nil
}

// edit waits for the server's answer. A refusal is no error: the session's state has its words.
func (l *login) edit(ctx context.Context, title, name string, change kernel.Message) error {
	l.window.show(&screens.Progress{Title: title, Detail: name, Final: true})
	l.selected = name
	_, err := l.run.Client.EditCharacters(ctx, change)
	if errors.As(err, new(client.SessionError)) || errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

// create shows the screen until a character is made, the player goes back, or the connection ends.
// What was chosen outlasts the last two.
func (l *login) create(ctx context.Context) error {
	state, changed := l.run.Client.Session()
	records := l.run.records(state.Patches)
	tables, err := rules.Load(records)
	if len(tables.CharGen.Heritages) == 0 {
		l.window.tell("no character can be made", cmp.Or(err, rules.ErrNoCharGen))
		return nil
	}
	if l.creation == nil || l.creation.Tables.Hash != tables.Hash {
		l.creation = screens.NewCreation(tables)
	}
	screen := l.creation
	for l.window.show(screen); state.Phase == msg.AtCharacterList && l.creation != nil && err == nil; state, changed = l.run.Client.Session() {
		answer, answered := l.window.await(ctx, screen, changed)
		switch {
		case ctx.Err() != nil, answered && answer.Choice == screens.Back:
			return l.run.Give(command.Preview{}, l.window.tell)
		case answer.Choice == screens.Preview:
			err = l.preview(records, tables, answer.Figure)
		case answer.Choice == screens.Create:
			err = l.submit(ctx, answer.Figure.Draft)
		}
	}
	return errors.Join(err, l.run.Give(command.Preview{}, l.window.tell))
}

func (l *login) submit(ctx context.Context, draft rules.Draft) error {
	err, screen := l.edit(ctx, "Making", draft.Name, msg.CreateCharacter{Draft: draft}), l.creation
	if state, _ := l.run.Client.Session(); state.Failure == "" && state.Phase == msg.AtCharacterList {
		l.creation = nil
	} else {
		l.window.post(func(f *frontEnd) {
			screen.Problem = ui.Sentence(state.Failure)
			f.show(screen)
		})
	}
	return err
}

func (l *login) preview(records record.Source, tables *rules.Tables, asked screens.Figure) error {
	sex := tables.Body(&asked.Draft)
	if sex == nil {
		return nil
	}
	figure, err := asked.Draft.Looks.Dressed(records, sex)
	if err != nil {
		l.window.log.Warn("some of the character's looks cannot be shown", zap.Error(err))
	}
	return l.run.Give(command.Preview{Figure: &figure, Motions: sex.MotionTable, Scale: float32(sex.Scale) / 100, Face: asked.Face}, l.window.tell)
}
