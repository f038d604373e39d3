// Package changes brings back the code as it was before a change, without touching the checkout.
package changes

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Export writes the repository that holds dir into the empty folder scratch, as it was where HEAD
// branched from rev. It returns dir's counterpart there, which may not exist.
func Export(ctx context.Context, dir, rev, scratch string) (string, error) {
	git := repository{ctx, dir, nil}
	prefix, err := git.run("rev-parse", "--show-prefix")
	if err != nil {
		return "", err
	}
	if git.dir, err = git.run("rev-parse", "--show-toplevel"); err != nil {
		return "", err
	}
	commit, err := git.run("rev-parse", "--verify", "--quiet", "--end-of-options", rev+"^{commit}")
	if err != nil {
		return "", fmt.Errorf("the repository has no revision %q; in CI, fetch the whole history", rev)
	}
	base, err := git.run("merge-base", commit, "HEAD")
	if err != nil {
		return "", fmt.Errorf("%s and HEAD share no commit; in CI, fetch the whole history", rev)
	}
	tree := filepath.Join(scratch, "tree")
	// The search for migrations above a module needs to see where the repository starts.
	if err := os.MkdirAll(filepath.Join(tree, ".git"), 0o777); err != nil {
		return "", err
	}
	if err := git.copyIgnoredCode(tree); err != nil {
		return "", err
	}
	// An index of our own, because git archive leaves out files marked export-ignore.
	git.env = []string{"GIT_INDEX_FILE=" + filepath.Join(scratch, "index"), "GIT_LFS_SKIP_SMUDGE=1"}
	if _, err := git.run("read-tree", "--no-sparse-checkout", base); err != nil {
		return "", err
	}
	if _, err := git.run("checkout-index", "--all", "--force", "--prefix="+filepath.ToSlash(tree)+"/"); err != nil {
		return "", err
	}
	return filepath.Join(tree, prefix), git.linkSubmodules(tree)
}

const submoduleMode = "160000 "

type repository struct {
	ctx context.Context
	dir string
	env []string
}

// copyIgnoredCode adds what no revision holds and the old code needs to build, such as generated files.
func (r repository) copyIgnoredCode(tree string) error {
	names, err := r.run("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--",
		"*.go", ":(glob)**/go.work", ":(glob,exclude)**/vendor/**", ":(glob,exclude)**/.*/**")
	if err != nil {
		return err
	}
	for name := range strings.FieldsFuncSeq(names, func(r rune) bool { return r == 0 }) {
		text, err := os.ReadFile(filepath.Join(r.dir, name))
		if err != nil {
			return err
		}
		copied := filepath.Join(tree, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(copied), 0o777), os.WriteFile(copied, text, 0o666)); err != nil {
			return err
		}
	}
	return nil
}

// linkSubmodules lets the checkout's submodules stand in for the old ones, which may not have been fetched.
func (r repository) linkSubmodules(tree string) error {
	entries, err := r.run("ls-files", "-z", "--stage")
	if err != nil {
		return err
	}
	for entry := range strings.SplitSeq(entries, "\x00") {
		if _, name, _ := strings.Cut(entry, "\t"); strings.HasPrefix(entry, submoduleMode) {
			link := filepath.Join(tree, name)
			if err := errors.Join(os.RemoveAll(link), os.Symlink(filepath.Join(r.dir, name), link)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r repository) run(args ...string) (string, error) {
	var complaint bytes.Buffer
	cmd := exec.CommandContext(r.ctx, "git", args...)
	cmd.Dir, cmd.Stderr = r.dir, &complaint
	cmd.Env = append(cmd.Environ(), r.env...)
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %w: %s", args[0], err, bytes.TrimSpace(complaint.Bytes()))
	}
	return strings.TrimSuffix(string(out), "\n"), nil
}
