package output

import "io"

type gitlabIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

// writeGitLab writes a Code Quality report.
func writeGitLab(w io.Writer, r Run) error {
	issues := make([]gitlabIssue, len(r.Findings))
	for i, fingerprint := range fingerprints(r.Findings) {
		f := r.Findings[i]
		issue := gitlabIssue{Description: f.Message, CheckName: f.Rule, Fingerprint: fingerprint, Severity: gitlabSeverities[gravityOf(f)]}
		issue.Location.Path, issue.Location.Lines.Begin = r.repositoryPath(f.Pos), f.Pos.Line
		issues[i] = issue
	}
	return writeJSON(w, issues)
}

var gitlabSeverities = [...]string{noEffect: "minor", reversible: "major", irreversible: "critical"}
