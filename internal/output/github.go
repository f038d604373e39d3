package output

import (
	"bufio"
	"fmt"
	"io"
	"strings"
)

var (
	githubMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// writeGitHub writes the workflow commands that GitHub Actions shows as annotations.
func writeGitHub(w io.Writer, r Run) error {
	out := bufio.NewWriter(w)
	for _, f := range r.Findings {
		// The job's log shows only the message, so that holds the place too.
		message := fmt.Sprintf("%s:%d: %s (%s)", r.repositoryPath(f.Pos), f.Pos.Line, f.Message, f.Rule)
		fmt.Fprintf(out, "::error file=%s,line=%d,col=%d,title=idemlint %s::%s\n",
			githubProperty.Replace(r.repositoryPath(f.Pos)), f.Pos.Line, f.Pos.Column, f.Rule, githubMessage.Replace(Printable(message)))
	}
	return out.Flush()
}
