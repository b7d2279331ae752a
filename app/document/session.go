// Package document holds the open study and all that happens to it: edits and their undoing, the selection, training,
// opening, saving and recovery. It draws nothing, and reaches the person through a [Host].
//
// Everything here runs on one thread, the UI thread, except the work functions that are passed to [Start].
package document

import (
	"context"
	"errors"

	"ecotone/app/recipe"
	"ecotone/ml/read"
)

// Host is what shows a session to a person, such as a window.
type Host interface {
	// Opened is told that another document has taken the place of the last.
	Opened(d *Document)
	// Changed is told that the document's study, facts, selection, training or file is no longer as it was.
	Changed()
	// Progress is told of the job to show progress for. The label is empty if there is none.
	Progress(label string, done float64)
	// UsedFile is told of each file that is opened or saved.
	UsedFile(path string)

	// Say shows a message that needs no answer.
	Say(message string)
	// Warn is Say for something that went wrong.
	Warn(message string, err error)
	// ShowError shows an error, which is not nil.
	ShowError(err error)
	// Ask asks a question. The last choice is the main one.
	Ask(title, message string, choices ...Choice)
	// AskAbout is Ask with an error for its message.
	AskAbout(title string, err error, choices ...Choice)
	// AskWhereToSave calls save with a path, unless the person cancels. It asks before it gives a path that is taken.
	AskWhereToSave(name string, save func(path string))
	// AskHowToRead shows why a file cannot be read, and calls retry if the person gives other options.
	AskHowToRead(err error, tried recipe.Source, retry func(read.Options))

	// Claims reports whether a file that was just read belongs in the open study, to which the host then attaches it.
	Claims(source recipe.Source, read Facts) bool
}

// Choice is one answer to a question. If Do is nil, choosing it does nothing.
type Choice struct {
	Label string
	Do    func()
}

// Session is one window's work: a document at a time, and the jobs under way.
type Session struct {
	Jobs *Jobs
	// Opening is the lane of all that is read for the person to go on with. Only the latest request counts.
	Opening Lane

	host         Host
	recoveryRoot string
	current      *Document // nil until something is opened
	writing      int       // how many files are being written
}

// NewSession returns a session with nothing open, which keeps its recovery copies in the folder recoveryRoot.
// dispatch must run a function on the UI thread.
func NewSession(host Host, recoveryRoot string, dispatch func(func())) *Session {
	jobs := &Jobs{dispatch: dispatch, progress: host.Progress}
	return &Session{Jobs: jobs, host: host, recoveryRoot: recoveryRoot}
}

// Quit closes the session and calls done, after asking about any work that would be lost.
func (s *Session) Quit(done func()) {
	if s.writing > 0 {
		s.host.Ask("A file is still being written",
			"Wait for it to finish, or stop it with Cancel in the status bar, and then quit.", Choice{Label: "Close"})
		return
	}
	s.unlessUnsaved(func() {
		s.Close()
		done()
	})
}

// Close cancels all work and removes the recovery copy, without asking.
func (s *Session) Close() {
	s.Opening.Stop()
	s.Jobs.CancelAll()
	if s.current != nil {
		s.current.close()
	}
}

// fail shows an error, unless it is the person's own cancellation.
func (s *Session) fail(err error) {
	if !errors.Is(err, context.Canceled) {
		s.host.ShowError(err)
	}
}
