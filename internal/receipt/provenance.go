package receipt

import (
	"context"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/idemlint/idemlint/internal/config"
	"github.com/idemlint/idemlint/report"
)

// Identify says what a receipt made in dir is made from. Outside a git repository it has no revision.
func Identify(ctx context.Context, dir string, cfg *config.Config, patterns []string, toolVersion string) report.Provenance {
	git := func(args ...string) (string, bool) {
		cmd := exec.CommandContext(ctx, "git", append([]string{"--no-optional-locks"}, args...)...)
		cmd.Dir = dir
		out, err := cmd.Output()
		return strings.TrimSpace(string(out)), err == nil
	}
	p := report.Provenance{Module: moduleName(cfg.Root), Packages: patterns, ToolVersion: toolVersion, ConfigDigest: cfg.Digest()}
	revision, ok := git("rev-parse", "--verify", "HEAD")
	if !ok {
		return p
	}
	// Only what the analysis reads counts, so that writing a receipt does not change the next one.
	changes, ok := git("status", "--porcelain", "--untracked-files=all", "--", ":/*.go", ":/*.sql", ":/*go.mod", ":/*go.work")
	p.Revision, p.Modified = revision, !ok || changes != ""
	if !p.Modified {
		remote, _ := git("remote", "get-url", "origin")
		folder, _ := git("rev-parse", "--show-prefix")
		p.SourceURL = sourceURL(remote, revision, folder)
	}
	return p
}

// moduleName is the path of the module in root. A workspace goes by its folder's name.
func moduleName(root string) string {
	content, err := os.ReadFile(filepath.Join(root, "go.mod"))
	if err != nil {
		return filepath.Base(root)
	}
	return modfile.ModulePath(content)
}

// sourceURL is where the remote's host shows the folder at the revision, or empty for a host whose
// addresses are not known. It leaves out the user name and password that a remote may hold.
func sourceURL(remote, revision, folder string) string {
	if !strings.Contains(remote, "://") {
		remote = "ssh://" + strings.Replace(remote, ":", "/", 1) // git@host:owner/name
	}
	parsed, err := url.Parse(remote)
	if err != nil {
		return ""
	}
	infix, known := map[string]string{"github.com": "blob", "gitlab.com": "-/blob"}[parsed.Hostname()]
	if !known {
		return ""
	}
	base := url.URL{Scheme: "https", Host: parsed.Hostname(), Path: strings.TrimSuffix(strings.TrimSuffix(parsed.Path, "/"), ".git")}
	return base.JoinPath(infix, revision, folder, "/").String()
}
