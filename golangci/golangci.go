// Package golangci makes idemlint a module plugin of golangci-lint. Importing it registers the
// linter "idemlint", which takes no settings: it reads .idemlint.yaml as the command does.
package golangci

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/idemlint/idemlint/analyzers"
	"github.com/idemlint/idemlint/internal/baseline"
	"github.com/idemlint/idemlint/internal/config"
	"github.com/idemlint/idemlint/internal/load"
	"github.com/idemlint/idemlint/internal/vet"
)

func init() { register.Plugin("idemlint", newPlugin) }

type plugin struct{}

func newPlugin(settings any) (register.LinterPlugin, error) {
	if _, err := register.DecodeSettings[struct{}](settings); err != nil {
		return nil, fmt.Errorf("idemlint's settings belong in %s: %w", config.FileName, err)
	}
	return plugin{}, nil
}

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }

func (plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	cfg, err := config.Load(".", os.Getenv(vet.ConfigVariable))
	if err != nil {
		return nil, err
	}
	known, err := baseline.Load(cfg.Root)
	if err != nil {
		return nil, err
	}
	// golangci-lint keys its cached results by Go source and the analysers' names. This name
	// brings in the other files that the results depend on.
	schema := load.SchemaKey(load.ModuleDirs(context.Background(), cfg.Root))
	inputs := &analysis.Analyzer{
		Name: fmt.Sprintf("idemlint_%s_%s_%x", cfg.Digest(), known.Digest(), schema),
		Doc:  "stand for the configuration, the baseline and the migrations",
		Run:  func(*analysis.Pass) (any, error) { return nil, nil },
	}
	return slices.Concat(analyzers.All(), []*analysis.Analyzer{vet.Directives, inputs}), nil
}
