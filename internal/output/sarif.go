package output

import (
	"io"
	"net/url"
	"os"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/idemlint/idemlint/internal/rule"
	"github.com/idemlint/idemlint/internal/source"
)

// GitHub keeps this many steps of a result's flows, and refuses a file with ten times as many.
const maxFlowSteps = 1000

type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		Invocations []sarifInvocation `json:"invocations"`
		ColumnKind  string            `json:"columnKind"`
		Results     []sarifResult     `json:"results"`
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID               string    `json:"id"`
		ShortDescription sarifText `json:"shortDescription"`
		FullDescription  sarifText `json:"fullDescription"`
		Help             sarifText `json:"help"`
	}
	sarifText struct {
		Text     string `json:"text"`
		Markdown string `json:"markdown,omitempty"`
	}
	sarifInvocation struct {
		Successful    bool          `json:"executionSuccessful"`
		Notifications []sarifResult `json:"toolExecutionNotifications,omitempty"`
	}
	sarifResult struct {
		RuleID       string            `json:"ruleId,omitempty"`
		Level        string            `json:"level"`
		Message      sarifText         `json:"message"`
		Locations    []sarifLocation   `json:"locations"`
		CodeFlows    []sarifCodeFlow   `json:"codeFlows,omitempty"`
		Fingerprints map[string]string `json:"partialFingerprints,omitempty"`
	}
	sarifCodeFlow struct {
		ThreadFlows [1]struct {
			Locations []sarifFlowStep `json:"locations"`
		} `json:"threadFlows"`
	}
	sarifFlowStep struct {
		Location sarifLocation `json:"location"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI  string `json:"uri"`
				Base string `json:"uriBaseId"`
			} `json:"artifactLocation"`
			Region sarifRegion `json:"region"`
		} `json:"physicalLocation"`
		Message sarifText `json:"message,omitzero"`
	}
	sarifRegion struct {
		StartLine   int `json:"startLine"`
		StartColumn int `json:"startColumn"`
		EndLine     int `json:"endLine"`
		EndColumn   int `json:"endColumn"`
	}
)

var sarifLevels = [...]string{noEffect: "note", reversible: "warning", irreversible: "error"}

// sarifEscaper keeps a message's brackets from being read as a link, and its braces as a placeholder.
var sarifEscaper = strings.NewReplacer("[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

func writeSARIF(w io.Writer, r Run) error {
	run := sarifRun{ColumnKind: "utf16CodeUnits", Results: []sarifResult{}}
	run.Tool.Driver = sarifDriver{Name: "idemlint", Version: r.Version, Rules: []sarifRule{}}
	for _, known := range r.Rules {
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, describeRule(known))
	}
	places := sarifPlaces{r, map[string][]string{}}
	for i, fingerprint := range fingerprints(r.Findings) {
		f := r.Findings[i]
		result := places.result(f, sarifLevels[gravityOf(f)])
		result.RuleID, result.CodeFlows = f.Rule, places.flows(f)
		result.Fingerprints = map[string]string{"primaryLocationLineHash": fingerprint}
		run.Results = append(run.Results, result)
	}
	invocation := sarifInvocation{Successful: len(r.Failures) == 0}
	for _, f := range r.Failures {
		invocation.Notifications = append(invocation.Notifications, places.result(f, "error"))
	}
	run.Invocations = []sarifInvocation{invocation}
	return writeJSON(w, sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}})
}

// Summary returns the first paragraph of a rule's text, on one line.
func Summary(doc string) string {
	first, _, _ := strings.Cut(doc, "\n\n")
	return strings.Join(strings.Fields(first), " ")
}

func describeRule(r *rule.Rule) sarifRule {
	_, rest, _ := strings.Cut(r.Doc, "\n\n")
	return sarifRule{
		ID:               r.Name,
		ShortDescription: sarifText{Text: Summary(r.Doc)},
		FullDescription:  sarifText{Text: strings.TrimSpace(Summary(r.Doc) + " " + Summary(rest))},
		Help:             sarifText{Text: r.Doc, Markdown: r.Doc},
	}
}

// sarifPlaces turns positions into locations, and keeps the files that it reads to do so.
type sarifPlaces struct {
	run   Run
	lines map[string][]string
}

func (p sarifPlaces) result(f rule.Finding, level string) sarifResult {
	return sarifResult{Level: level, Message: sarifText{Text: sarifEscaper.Replace(f.Message)}, Locations: []sarifLocation{p.locate(f.Pos)}}
}

func (p sarifPlaces) flows(f rule.Finding) []sarifCodeFlow {
	var flows []sarifCodeFlow
	room := maxFlowSteps
	for _, path := range f.Paths {
		steps := route(path)
		if len(steps) > room {
			if flows != nil {
				break
			}
			steps = slices.Delete(steps, room-1, len(steps)-1)
		}
		room -= len(steps)
		var flow sarifCodeFlow
		for _, step := range steps {
			location := p.locate(step.Pos)
			location.Message.Text = sarifEscaper.Replace(step.Text)
			flow.ThreadFlows[0].Locations = append(flow.ThreadFlows[0].Locations, sarifFlowStep{location})
		}
		flows = append(flows, flow)
	}
	return flows
}

// locate spans from pos to the end of its line. Go counts columns in bytes, SARIF in UTF-16 units.
func (p sarifPlaces) locate(pos source.Position) sarifLocation {
	lines, read := p.lines[pos.File]
	if !read {
		text, _ := os.ReadFile(pos.File) // a //line comment can name a file that does not exist
		lines = strings.Split(string(text), "\n")
		p.lines[pos.File] = lines
	}
	line, column := max(pos.Line, 1), max(pos.Column, 1)
	region := sarifRegion{line, column, line, column}
	if line <= len(lines) && column <= len(lines[line-1]) {
		text := strings.TrimSuffix(lines[line-1], "\r")
		region.StartColumn = 1 + len(utf16.Encode([]rune(text[:column-1])))
		region.EndColumn = 1 + len(utf16.Encode([]rune(text)))
	}
	var location sarifLocation
	location.Physical.Artifact.URI = (&url.URL{Path: p.run.repositoryPath(pos)}).String()
	location.Physical.Artifact.Base = "%SRCROOT%"
	location.Physical.Region = region
	return location
}
