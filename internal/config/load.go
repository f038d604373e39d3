package config

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/idemlint/idemlint/internal/yamlfile"
)

// maxSize is some hundred times the size of a real configuration.
const maxSize = 1 << 20

// Load reads the configuration of the project that holds dir: explicitFile if that is not empty,
// else the module's .idemlint.yaml, else the workspace's. A project needs none.
func Load(dir, explicitFile string) (*Config, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	c := &Config{Root: FindRoot(dir)}
	switch {
	case filepath.IsAbs(explicitFile):
		c.File = explicitFile
	case explicitFile != "":
		c.File = filepath.Join(dir, explicitFile)
	case exists(c.Root, FileName):
		c.File = filepath.Join(c.Root, FileName)
	case exists(c.Root, ".idemlint.yml"):
		return nil, fmt.Errorf("%s: rename it to %s", filepath.Join(c.Root, ".idemlint.yml"), FileName)
	default:
		return c, nil
	}
	if err := yamlfile.Read(c.File, maxSize, &c.settings); err != nil {
		return nil, err
	}
	for _, path := range c.settings.FirstParty {
		c.FirstParty = append(c.FirstParty, string(path))
	}
	return c, nil
}

// FindRoot returns the root of the project that holds the absolute dir: its module's if that has
// a configuration of its own, else its workspace's, else its module's, else dir.
func FindRoot(dir string) string {
	module := Above(dir, "go.mod")
	if module != "" && exists(module, FileName) {
		return module
	}
	return cmp.Or(workspace(dir), module, dir)
}

func workspace(dir string) string {
	switch file := os.Getenv("GOWORK"); file {
	case "off":
		return ""
	case "", "auto":
		return Above(dir, "go.work")
	default:
		return filepath.Dir(file)
	}
}

// Above returns the nearest folder, from dir upwards, that holds name, or "" if none does.
func Above(dir, name string) string {
	for !exists(dir, name) {
		parent := filepath.Dir(dir)
		if parent == dir {
			return ""
		}
		dir = parent
	}
	return dir
}

func exists(dir, name string) bool {
	_, err := os.Lstat(filepath.Join(dir, name))
	return err == nil
}
