package main

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"idemlint": main}) }

// TestScripts runs each transcript in a copy of testdata/shop, over which its own files lie.
func TestScripts(t *testing.T) {
	buildCache, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	tool, err := exec.LookPath("idemlint")
	if err != nil {
		t.Fatal(err)
	}
	cache := t.TempDir()
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", "scripts"),
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, "TOOL="+tool, "IDEMLINT_CACHE="+cache,
				"GOCACHE="+strings.TrimSpace(string(buildCache)), "GOPROXY=off", "GORACE=atexit_sleep_ms=0", "GOTOOLCHAIN=local",
				"GIT_CONFIG_NOSYSTEM=1", "GIT_CEILING_DIRECTORIES="+env.WorkDir,
				"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com")
			env.Cd = filepath.Join(env.WorkDir, "shop")
			return os.CopyFS(env.Cd, os.DirFS(filepath.Join("testdata", "shop")))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "edit": edit, "remember": remember, "refused": refused, "grow": grow, "rewrite": rewrite,
		},
	})
}

// exits CODE ARGS... runs idemlint and checks its exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	var exit *exec.ExitError
	if err := ts.Exec("idemlint", args[1:]...); errors.As(err, &exit) {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// edit FILE OLD NEW replaces the first OLD. In both, \n is a line end.
func edit(ts *testscript.TestScript, _ bool, args []string) {
	text, lines := ts.ReadFile(args[0]), strings.NewReplacer(`\n`, "\n")
	before, after, found := strings.Cut(text, lines.Replace(args[1]))
	if !found {
		ts.Fatalf("no %q in %s", args[1], args[0])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(before+lines.Replace(args[2])+after), 0o666))
}

// remember NAME PATTERN sets a variable to the pattern's group in the last standard output.
func remember(ts *testscript.TestScript, _ bool, args []string) {
	match := regexp.MustCompile(args[1]).FindStringSubmatch(ts.ReadFile("stdout"))
	if match == nil {
		ts.Fatalf("no match for %s", args[1])
	}
	ts.Setenv(args[0], match[1])
}

// refused PATTERN checks that each command which reads the project and its configuration fails with that message.
func refused(ts *testscript.TestScript, _ bool, args []string) {
	for _, command := range []string{"", "-json", "-fix", "receipt", "baseline", "explain 0123abcd", "observe ../sheet.csv"} {
		exits(ts, false, strings.Fields("1 "+command))
		if !regexp.MustCompile(args[0]).MatchString(ts.ReadFile("stderr")) || ts.ReadFile("stdout") != "" {
			ts.Fatalf("idemlint %s does not fail with %s alone", command, args[0])
		}
	}
}

// grow FILE N makes a file of N MiB.
func grow(ts *testscript.TestScript, _ bool, args []string) {
	size, err := strconv.ParseInt(args[1], 10, 64)
	ts.Check(errors.Join(err, os.WriteFile(ts.MkAbs(args[0]), nil, 0o666), os.Truncate(ts.MkAbs(args[0]), size<<20)))
}

// rewrite DIR HOW makes all in a folder damaged, readonly, or as saved on windows.
func rewrite(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(filepath.WalkDir(ts.MkAbs(args[0]), func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case args[1] == "readonly":
			return os.Chmod(name, 0o555)
		case entry.IsDir():
			return nil
		}
		text := []byte(ts.ReadFile(name))
		if args[1] == "damaged" {
			text[len(text)/2]++
		} else if text = bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n")); entry.Name() != "go.mod" { // which the go command refuses with a mark
			text = append([]byte("\ufeff"), text...)
		}
		return os.WriteFile(name, text, 0o666)
	}))
}
