package read

import (
	"errors"
	"fmt"
)

// fileError is an error that starts with the name of its file.
type fileError struct {
	name string
	err  error
}

func (e *fileError) Error() string { return e.name + ": " + e.err.Error() }

func (e *fileError) Unwrap() error { return e.err }

// inFile starts an error with the name of its file, unless it already does.
func inFile(name string, err error) error {
	if _, named := errors.AsType[*fileError](err); named {
		return err
	}
	return &fileError{name, err}
}

func inMember(name string, err error) error { return fmt.Errorf("%s: %w", name, err) }
