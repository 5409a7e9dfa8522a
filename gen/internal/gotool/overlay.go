package gotool

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/answertable/gen/internal/config"
)

// An Overlay maps absolute paths to the content that the go command should see
// there. Nil content hides a file.
type Overlay map[string][]byte

type overlayFile struct{ Replace map[string]string }

// readOverlay reads the user's own -overlay, and makes its paths absolute.
func readOverlay(path string) (map[string]string, error) {
	if path == "" {
		return nil, nil
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var file overlayFile
	if err := json.Unmarshal(content, &file); err != nil {
		return nil, err
	}
	replace := map[string]string{}
	for from, to := range file.Replace {
		if from, err = filepath.Abs(from); err != nil {
			return nil, err
		}
		if to != "" { // which hides the file
			if to, err = filepath.Abs(to); err != nil {
				return nil, err
			}
		}
		replace[from] = to
	}
	return replace, nil
}

// writeOverlay puts an overlay on top of the user's, and returns its index.
func (t *Tool) writeOverlay(overlay Overlay, work string) (string, error) {
	replace := map[string]string{}
	maps.Copy(replace, t.user.overlay)
	for i, path := range slices.Sorted(maps.Keys(overlay)) {
		replace[t.given(path)] = ""
		if overlay[path] == nil {
			continue
		}
		replace[t.given(path)] = filepath.Join(work, strconv.Itoa(i)+"_"+filepath.Base(path))
		if err := os.WriteFile(replace[t.given(path)], overlay[path], 0o600); err != nil {
			return "", err
		}
	}
	index, err := json.Marshal(overlayFile{replace})
	if err != nil {
		return "", err
	}
	indexPath := filepath.Join(work, "overlay.json")
	return indexPath, os.WriteFile(indexPath, index, 0o600)
}

// ReadFile reads a file as the user's own builds see it.
func (t *Tool) ReadFile(path string) ([]byte, error) {
	switch standIn, replaced := t.user.overlay[t.given(path)]; {
	case replaced && standIn == "":
		return nil, fs.ErrNotExist
	case replaced:
		path = standIn
	}
	if info, err := os.Stat(path); err == nil {
		t.read.LoadOrStore(path, info)
	}
	return os.ReadFile(path)
}

// Edited returns a file that has changed since it was first read, or "".
func (t *Tool) Edited() string {
	for key, value := range t.read.Range {
		path, _ := key.(string)
		before, _ := value.(fs.FileInfo)
		now, err := os.Stat(path)
		if err != nil || now.Size() != before.Size() || !now.ModTime().Equal(before.ModTime()) {
			return path
		}
	}
	return ""
}

// GoFiles lists the paths of a directory's Go files, for every platform and tag.
func (t *Tool) GoFiles(dir string) []string {
	entries, _ := os.ReadDir(dir) // it may not exist yet
	paths := slices.Collect(maps.Keys(t.user.overlay))
	for _, entry := range entries {
		paths = append(paths, filepath.Join(dir, entry.Name()))
	}
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), func(path string) bool {
		name := filepath.Base(path)
		return filepath.Dir(path) != dir || !strings.HasSuffix(name, ".go") || name[0] == '.' || name[0] == '_'
	})
}

// GoFilesBeneath lists the paths of the Go files in a module's packages.
func (t *Tool) GoFilesBeneath(dir string) []string {
	paths := t.GoFiles(dir)
	entries, _ := os.ReadDir(dir) // no build reads a directory that is forbidden
	for _, entry := range entries {
		name := entry.Name()
		inner := filepath.Join(dir, name)
		isPassedOver := name[0] == '.' || name[0] == '_' || name == "testdata" || name == "vendor"
		if entry.IsDir() && !isPassedOver && !config.Exists(filepath.Join(inner, "go.mod")) {
			paths = append(paths, t.GoFilesBeneath(inner)...)
		}
	}
	return paths
}
