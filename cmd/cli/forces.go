package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/rules/roster"
	"github.com/skirmish/skirmish/rules/warband"
)

func newImportCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "import FILE",
		Short: "Print a Mordheim roster as one entry of a scenario's forces",
		Long: `Import reads a roster from Labernator (YAML or JSON), BattleScribe (.ros or .rosz) or New Recruit (JSON).
What will have no effect goes to standard error. Edit the output and give it to --force, which takes the roster too.`,
		Example: `  skirmish import warband.rosz > mine.yaml`,
		Args:    arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			file, err := readForce(args[0])
			if err != nil {
				return err
			}
			glossary, err := warband.NewGlossary()
			if err != nil {
				return err
			}
			force, notes, err := roster.Read(file.Name, file.Data, glossary)
			if errors.Is(err, roster.ErrOther) {
				return badInput("%s: %v (an entry of forces needs no import: give it to --force)", file.Name, err)
			} else if err != nil {
				return err
			}
			text, err := configs.MarshalEntry(force)
			if err != nil {
				return err
			}
			for _, note := range notes {
				fmt.Fprintln(cmd.ErrOrStderr(), "skirmish:", printable(note))
			}
			_, err = cmd.OutOrStdout().Write(text)
			return err
		},
	}
}

func readForce(path string) (env.ForceFile, error) {
	if path == "" {
		return env.ForceFile{}, badInput("the name of a force's file is empty")
	}
	var data []byte
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		data, err = io.ReadAll(io.LimitReader(file, roster.MaxSize+1))
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = badInput("%s: %v", path, pathErr.Err)
	}
	return env.ForceFile{Name: path, Data: data}, err
}

// withFlags lays --set and --force over doc. A roster may name what a setting defines, so the forces come after all
// the settings but those that change a part of one.
func (f *scenarioFlags) withFlags(doc *configs.Document) (_ *configs.Document, err error) {
	var parts []string
	for _, setting := range f.settings {
		key, _, _ := strings.Cut(configs.Fold(setting), "=")
		if len(f.forces) > 0 && (strings.HasPrefix(key, "forces.") || strings.HasPrefix(key, "forces[")) {
			parts = append(parts, setting)
		} else if doc, err = doc.WithSetting("--set "+setting, setting); err != nil {
			return nil, err
		}
	}
	doc, err = f.withForces(doc)
	for i := 0; i < len(parts) && err == nil; i++ {
		doc, err = doc.WithSetting("--set "+parts[i], parts[i])
	}
	return doc, err
}

// withForces reads each file once, since one may be a pipe.
func (f *scenarioFlags) withForces(doc *configs.Document) (*configs.Document, error) {
	for _, path := range f.forces[len(f.files):] {
		if i := slices.Index(f.forces, path); i < len(f.files) {
			f.files = append(f.files, f.files[i])
			continue
		}
		file, err := readForce(path)
		if err != nil {
			return nil, err
		}
		f.files = append(f.files, file)
	}
	doc, notes, err := env.WithForces(doc, f.files...)
	f.tell(notes)
	return doc, err
}

// tell prints each note once, though a command may load its scenario twice.
func (f *scenarioFlags) tell(notes []string) {
	for _, note := range notes {
		if !slices.Contains(f.told, note) {
			f.told = append(f.told, note)
			fmt.Fprintln(f.cmd.ErrOrStderr(), "skirmish:", printable(note))
		}
	}
}
