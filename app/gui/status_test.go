package gui

import "testing"

func TestTheStatusBarKeepsItsHeight(t *testing.T) {
	s := newUser(t).status
	want := s.content.MinSize().Height
	s.showProgress("Sharpening", 0.5)
	s.showWaiting("Training was cancelled.")
	s.selection.Show()
	if got := s.content.MinSize().Height; got != want {
		t.Errorf("the height goes from %g to %g", want, got)
	}
}
