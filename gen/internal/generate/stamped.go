package generate

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/format"
	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/solve/stamp"
	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

var errNoStamp = errors.New("stale; it has no stamp")

// readStamped returns a table from its own files, if their stamp shows that some code gave those answers.
// Otherwise the error is a verdict on the Go file.
func readStamped(cfg *config.Config, name string, code stamp.Code) (*table.Table, error) {
	dir := os.DirFS(cfg.Output)
	content, err := format.ReadFile(dir, naming.File(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("missing; table %s has no file", name)
	}
	var t *table.Table
	if err == nil {
		t, err = format.Decode(content, dir)
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("edited or damaged; %w", err)
	case header.Stamp(content) == "":
		return nil, errNoStamp
	case header.Stamp(content) != code.With(t):
		return nil, fmt.Errorf("stale or edited; its stamp does not fit its answers and the code of table %s", name)
	}
	return t, nil
}
