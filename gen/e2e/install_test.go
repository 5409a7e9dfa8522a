//go:build unix

package e2e

import (
	"archive/zip"
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
)

const modulePath = "example.com/answertable"

// release returns the module's files, as a clone or a module zip would hold them.
func release(t *testing.T) map[string]string {
	t.Helper()
	return contents(t, repoRoot(t), func(name string) bool { return name[0] == '.' || name == "testdata" })
}

// localProxy serves the dependencies from this machine's module cache.
func localProxy(t *testing.T) string {
	t.Helper()
	return "file://" + filepath.ToSlash(strings.TrimSpace(run(t, ".", "go", "env", "GOMODCACHE"))) + "/cache/download"
}

var codeBlock = regexp.MustCompile("(?s)```(\\w*)\n(.*?)```")

// A recipe is the code in the README's section "Your own table".
type recipe struct{ setUp, program, config, commands, output string }

func readRecipe(t *testing.T, readme string) recipe {
	t.Helper()
	_, section, _ := strings.Cut(readme, "\n## Your own table\n")
	section, _, _ = strings.Cut(section, "\n## ")
	blocks := codeBlock.FindAllStringSubmatch(section, -1)
	if len(blocks) != 5 {
		t.Fatalf("the recipe has %d code blocks, want 5", len(blocks))
	}
	return recipe{blocks[0][2], blocks[1][2], blocks[2][2], blocks[3][2], blocks[4][2]}
}

// follow runs setUp in an empty module, and then the rest of the recipe.
func (r recipe) follow(t *testing.T, dir string, environ []string, setUp string) {
	t.Helper()
	runWith(t, dir, environ, "sh", "-ec", setUp)
	for name, content := range map[string]string{"main.go": r.program, "answertable.toml": r.config} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if output := runWith(t, dir, environ, "sh", "-ec", r.commands); !strings.HasSuffix(output, r.output) {
		t.Errorf("the recipe printed\n%s\nwant it to end in\n%s", output, r.output)
	}
}

func TestInstall(t *testing.T) {
	t.Parallel()
	files := release(t)
	r := readRecipe(t, files["README.md"])
	offline := func(more ...string) []string {
		return append(append(goEnviron(t), "GOPROXY="+localProxy(t), "GOSUMDB=off"), more...)
	}
	// The README has the clone beside the user's module.
	beside := func(t *testing.T) (clone, user string) {
		t.Helper()
		parent := t.TempDir()
		clone, user = filepath.Join(parent, "answertable"), filepath.Join(parent, "hello")
		if err := os.CopyFS(clone, os.DirFS(newModule(t, files))); err != nil {
			t.Fatal(err)
		}
		if err := os.Mkdir(user, 0o777); err != nil {
			t.Fatal(err)
		}
		return clone, user
	}

	_, section, _ := strings.Cut(files["README.md"], "\n## With go tool\n")
	asTool := r
	asTool.program, asTool.setUp = strings.Replace(r.program, "generate answertable", "generate go tool answertable", 1), codeBlock.FindStringSubmatch(section)[2]

	t.Run("go tool and a replace line", func(t *testing.T) {
		if !isFull {
			t.Skip("it builds the command again")
		}
		_, user := beside(t)
		// Fills the module cache with all that the recipe's own tidy will want.
		run(t, ".", "go", "mod", "tidy", "-diff")
		// No host stands behind the module path, so the recipe must ask none about it.
		beyond := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
			if strings.Contains(request.URL.Path, "example.com") {
				t.Errorf("the recipe asked a proxy for %s", request.URL)
			}
			http.NotFound(w, request)
		}))
		defer beyond.Close()
		asTool.follow(t, user, offline("GOPROXY="+localProxy(t)+","+beyond.URL), "go mod init hello\n"+asTool.setUp)

		// The README's program for the games imports only tables, and links nothing else.
		for _, block := range codeBlock.FindAllStringSubmatch(files["README.md"], -1) {
			if strings.Contains(block[2], modulePath+"/tables") {
				if err := os.CopyFS(filepath.Join(user, "games"), fstest.MapFS{"main.go": {Data: []byte(block[2])}}); err != nil {
					t.Fatal(err)
				}
				break
			}
		}
		output := runWith(t, user, offline(), "sh", "-ec", "go build -o prog ./games; ./prog; go version -m prog")
		if !strings.Contains(output, "26 [1 5 7 9 11]") || !strings.Contains(output, modulePath) || strings.Contains(output, "github.com") {
			t.Errorf("the program and its modules:\n%s", output)
		}
	})

	t.Run("installed from a clone of a git URL", func(t *testing.T) {
		if _, err := exec.LookPath("git"); err != nil {
			t.Skip(err)
		}
		clone, user := beside(t)
		bin, origin := t.TempDir(), filepath.Join(t.TempDir(), "origin")
		if err := os.Rename(clone, origin); err != nil {
			t.Fatal(err)
		}
		environ := offline("GOBIN="+bin, "PATH="+bin+":"+os.Getenv("PATH"))
		runWith(t, origin, environ, "sh", "-ec", "git init -q; git add -A; git commit -q -m release")
		runWith(t, user, environ, "git", "clone", "-q", "file://"+origin, clone)
		runWith(t, user, environ, "sh", "-ec", r.setUp)
		environ = append(environ, usualEnviron...)
		r.follow(t, user, environ, "")
		if _, err := os.Stat(filepath.Join(bin, "answertable")); err != nil {
			t.Fatal(err)
		}

		config := r.config
		for i, title := range []string{"A map", "A list of spans", "A search"} {
			_, section, _ := strings.Cut(files["README.md"], "\n### "+title+"\n")
			blocks := codeBlock.FindAllStringSubmatch(section, 3)
			config += blocks[1][2]
			write(t, user, fmt.Sprintf("source%d.go", i), blocks[0][2])
			write(t, user, "answertable.toml", config)
			command, want, _ := strings.Cut(strings.TrimPrefix(blocks[2][2], "$ "), "\n")
			if output := runWith(t, user, environ, "sh", "-ec", command); !strings.HasSuffix(output, want) {
				t.Errorf("%s printed\n%s\nwant it to end in\n%s", title, output, want)
			}
		}
	})

	t.Run("module zip from a proxy", func(t *testing.T) {
		if !isFull {
			t.Skip("it builds the command again")
		}
		const version = "v1.0.0"
		var archive bytes.Buffer
		writer := zip.NewWriter(&archive)
		for name, content := range files {
			w, err := writer.Create(modulePath + "@" + version + "/" + name)
			if err == nil {
				_, err = w.Write([]byte(content))
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		if err := writer.Close(); err != nil {
			t.Fatal(err)
		}
		at := modulePath + "/@v/"
		proxy := newModule(t, map[string]string{
			at + "list": version, at + version + ".info": `{"Version": "` + version + `"}`,
			at + version + ".mod": files["go.mod"], at + version + ".zip": archive.String(),
		})
		// A module cache of its own keeps this made-up release out of the real one.
		environ := offline("GOPROXY=file://"+proxy+","+localProxy(t), "GOMODCACHE="+t.TempDir(), "GOFLAGS=-modcacherw "+os.Getenv("GOFLAGS"))
		asTool.follow(t, t.TempDir(), environ, "go mod init hello; go get -tool "+modulePath+"/gen/cmd/answertable@"+version)

		// An embedded table comes out of the zip with its data.
		user := newModule(t, map[string]string{"go.mod": "module user\n\ngo 1.24\n", "main.go": `package main
			import "example.com/answertable/gen/examples/gf256"
			func main() { out := []byte{0}; gf256.MulSlice(2, []byte{128}, out); println(out[0]) }`})
		if output := runWith(t, user, environ, "sh", "-ec", "go get "+modulePath+"@"+version+"; go run ."); !strings.HasSuffix(output, "29\n") {
			t.Errorf("the program printed %s", output)
		}
	})
}
