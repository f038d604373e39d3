package cli

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"github.com/idemlint/idemlint/internal/config"
)

var initCommand = &command{
	name:    "init",
	summary: "write a commented " + config.FileName,
	about: `Analyses the module or workspace and writes a commented ` + config.FileName + ` in its
root, or the file that -config names. The comments offer its own retry windows,
replay runners and unfollowed calls. An existing file is never replaced.`,
	define: func(flags *flag.FlagSet) action {
		schema := flags.Bool("schema", false, "print the configuration's JSON Schema, for editors, and write nothing")
		return func(s *session, args []string) error {
			if len(args) > 0 {
				return misuse("init takes no arguments")
			}
			if *schema {
				_, err := s.stdout.Write(config.Schema())
				return err
			}
			return s.writeStarter()
		}
	},
}

func (s *session) writeStarter() error {
	defaults := &config.Config{Root: config.FindRoot(s.dir)}
	name := filepath.Join(defaults.Root, config.FileName)
	if s.configFile != "" {
		name = s.resolve(s.configFile)
	}
	if _, err := os.Lstat(name); err == nil {
		return fmt.Errorf("%s exists already", s.relative(name))
	}
	st, err := s.studyIn(s.dir, defaults, []string{wholeProject})
	if err != nil {
		return err
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if err := errors.Join(config.WriteStarter(file, st.analysis), file.Close()); err != nil {
		return err
	}
	s.say("idemlint: wrote %s", s.relative(name))
	return s.failures(st)
}
