// Generate writes a large module on which to measure how idemlint scales.
//
//	generate [-packages N] [-handlers N] FOLDER
//
// The module needs only the standard library. One main wires every webhook handler through
// interfaces. In turn, a handler has a guard in its transaction, a guard outside it, or none.
package main

import (
	"bytes"
	"embed"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"text/template"
)

//go:embed templates
var templateFiles embed.FS

var templates = template.Must(template.ParseFS(templateFiles, "templates/*"))

// A service is one generated package.
type service struct {
	Name string
	// Parent is the package that this one imports and calls, if any. Parents form a binary tree.
	Parent   string
	Handlers []handler
}

type handler struct {
	Number int
	Guard  guard
}

type guard string

var guards = []guard{"atomic", "before", "none"}

func main() {
	packages := flag.Int("packages", 50, "the number of packages with handlers")
	handlers := flag.Int("handlers", 500, "the number of handlers in all")
	flag.Parse()
	if flag.NArg() != 1 || *packages < 1 || *handlers < 0 {
		fmt.Fprintln(os.Stderr, "usage: generate [-packages N] [-handlers N] FOLDER, with at least one package")
		os.Exit(2)
	}
	if err := generate(flag.Arg(0), plan(*packages, *handlers)); err != nil {
		fmt.Fprintln(os.Stderr, "generate:", err)
		os.Exit(1)
	}
}

func plan(packages, handlers int) []service {
	services := make([]service, packages)
	for i := range services {
		if services[i].Name = fmt.Sprint("service", i); i > 0 {
			services[i].Parent = services[(i-1)/2].Name
		}
	}
	for i := range handlers {
		s := &services[i%packages]
		s.Handlers = append(s.Handlers, handler{i, guards[i%len(guards)]})
	}
	return services
}

func generate(dir string, services []service) error {
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return fmt.Errorf("%s is not empty", dir)
	}
	err := errors.Join(
		write(dir, "go.mod", services),
		write(dir, "main.go", services),
		write(filepath.Join(dir, "platform"), "platform.go", services),
		write(filepath.Join(dir, "migrations"), "001_schema.sql", services),
	)
	for i := 0; i < len(services) && err == nil; i++ {
		err = write(filepath.Join(dir, services[i].Name), "service.go", services[i])
	}
	return err
}

func write[T service | []service](dir, name string, data T) error {
	var text bytes.Buffer
	if err := errors.Join(templates.ExecuteTemplate(&text, name+".tmpl", data), os.MkdirAll(dir, 0o777)); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, name), text.Bytes(), 0o666)
}
