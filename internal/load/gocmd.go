package load

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// goCommand runs the user's go command, which alone knows how modules, workspaces, vendoring
// and build constraints resolve.
type goCommand struct {
	dir, tags string
	env       []string
}

// goEnv is the part of "go env" that loading depends on.
type goEnv struct {
	GOMOD, GOWORK, GOVERSION string
	GOOS, GOARCH             string
	GOEXPERIMENT, GOCACHE    string
	GOFLAGS                  string
	CgoEnabled               string `json:"CGO_ENABLED"`
	// all is the text of every one of the goVariables.
	all string
}

// goVariables are the settings that decide where packages are found and which of their files count.
var goVariables = strings.Fields(`GOMOD GOWORK GOVERSION GOROOT GOMODCACHE GOCACHE GOFLAGS GOEXPERIMENT GOFIPS140 CGO_ENABLED
	GOOS GOARCH GO386 GOAMD64 GOARM GOARM64 GOMIPS GOMIPS64 GOPPC64 GORISCV64 GOWASM`)

// listed is a package as "go list" describes it.
type listed struct {
	ImportPath, Name, Dir string
	Standard              bool
	Module                *module
	// Match holds the patterns that name the package.
	Match []string
	// Imports are resolved paths; ImportMap leads to them where the source spells them otherwise.
	Imports           []string
	ImportMap         map[string]string
	GoFiles, CgoFiles []string
	CompiledGoFiles   []string
	EmbedFiles        []string
	Error             *struct{ Pos, Err string }
}

const listedFields = "ImportPath,Name,Dir,Standard,Module,Match,Imports,ImportMap,GoFiles,CgoFiles,CompiledGoFiles,EmbedFiles,Error"

type module struct {
	Path, Version, Dir, GoVersion string
	Main                          bool
	Replace                       *module
}

func (m *module) isLocal() bool { return m.Main || m.Replace != nil && m.Replace.Version == "" }

func (g goCommand) run(ctx context.Context, args ...string) (stdout *bytes.Buffer, stderr string, err error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = g.dir
	cmd.Env = append(cmd.Environ(), g.env...)
	var out, messages bytes.Buffer
	cmd.Stdout, cmd.Stderr = &out, &messages
	switch err := cmd.Run(); {
	case err == nil:
		return &out, messages.String(), nil
	case ctx.Err() != nil:
		return nil, "", ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return nil, "", fmt.Errorf("the go command is needed to list packages: %w", err)
	case messages.Len() > 0:
		return nil, "", errors.New(strings.TrimSpace(messages.String()))
	default:
		return nil, "", fmt.Errorf("go %s: %w", args[0], err)
	}
}

func (g goCommand) environment(ctx context.Context) (env goEnv, err error) {
	out, _, err := g.run(ctx, append([]string{"env", "-json"}, goVariables...)...)
	if err != nil {
		return env, err
	}
	env.all = out.String()
	err = json.Unmarshal(out.Bytes(), &env)
	return env, err
}

// tuned returns the command with the settings under which it lists fastest.
func (g goCommand) tuned(env goEnv) goCommand {
	if os.Getenv("GOGC") == "" {
		g.env = append(slices.Clip(g.env), "GOGC=400")
	}
	// With an empty build cache, as on a fresh CI runner, the go command first indexes every package
	// of every module, which takes several times as long as reading those that are imported.
	for shard := range 16 {
		if entries, _ := os.ReadDir(filepath.Join(env.GOCACHE, fmt.Sprintf("%02x", shard))); len(entries) > 0 {
			return g
		}
	}
	g.env = append(slices.Clip(g.env), "GODEBUG=goindex=0,"+os.Getenv("GODEBUG"))
	return g
}

// list runs "go list" with one more flag, and returns its warnings too.
func (g goCommand) list(ctx context.Context, flag string, patterns []string) (pkgs []*listed, warnings string, err error) {
	// Profile-guided builds would list each dependency again for every main package with a profile.
	args := []string{"list", "-e", "-json=" + listedFields, "-pgo=off", flag}
	if g.tags != "" {
		args = append(args, "-tags="+g.tags)
	}
	out, warnings, err := g.run(ctx, append(append(args, "--"), patterns...)...)
	if err != nil {
		return nil, "", err
	}
	for decoder := json.NewDecoder(out); ; {
		pkg := &listed{}
		if err := decoder.Decode(pkg); err == io.EOF {
			return pkgs, warnings, nil
		} else if err != nil {
			return nil, "", fmt.Errorf("reading the output of go list: %w", err)
		}
		pkgs = append(pkgs, pkg)
	}
}
