package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skirmish/skirmish/agents/champion"
	"github.com/skirmish/skirmish/agents/export"
	"github.com/skirmish/skirmish/agents/policy"
	"github.com/skirmish/skirmish/env"
	"github.com/skirmish/skirmish/training"
)

func newExportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export POLICY --out DIR",
		Short: "Write a policy as ONNX, with its spec and test vectors",
		Long: `Export writes a bundle for other programs: an ONNX model for each role, spec.json, vectors.json and the policy
file itself. It writes all of them or none, and never changes a file that exists.

POLICY is a policy file, a run folder, or champion:SCENARIO. That is an MLP for the flat encoding, and
champion:SCENARIO-entities the champion that plays any forces.`,
		Example: `  skirmish export champion:NAME --out bundle
  skirmish export champion:NAME --difficulty easy --out easy
  skirmish export runs/NAME --out bundle`,
		Args: arguments(1, 1),
	}
	out := cmd.Flags().String("out", "", "write the bundle in the folder `DIR`")
	difficulty := cmd.Flags().String("difficulty", "", "a champion's `LEVEL`: easy, medium or hard (default hard)")
	vectors := cmd.Flags().Int("vectors", 32, "write `N` test vectors for each role")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case *out == "":
			return badInput("export needs --out DIR, the folder to write")
		case *vectors < 1:
			return badInput("--vectors: expected 1 or more, found %d", *vectors)
		}
		p, err := openPolicy(args[0], champion.Difficulty(*difficulty))
		if err != nil {
			return err
		}
		names, err := export.Write(cmd.Context(), *out, p, export.Options{Vectors: *vectors})
		if err != nil {
			return err
		}
		for _, name := range names {
			if _, err := fmt.Fprintln(cmd.OutOrStdout(), printable(filepath.Join(*out, name))); err != nil {
				return err
			}
		}
		return nil
	}
	return cmd
}

// openPolicy reads a POLICY argument. An empty difficulty means that none was asked for.
func openPolicy(name string, difficulty champion.Difficulty) (*policy.Policy, error) {
	if kind, scenario, _ := strings.Cut(name, ":"); kind == "champion" {
		switch champion.Difficulty(scenario) {
		case "", champion.Easy, champion.Medium, champion.Hard:
			return nil, badInput("%s: name a scenario, as in champion:NAME, and give any level as --difficulty", name)
		}
		s, err := env.Load(scenario)
		if err != nil {
			return nil, err
		}
		return champion.Policy(s.Spec().ID, cmp.Or(difficulty, champion.Hard))
	}
	if difficulty != "" {
		return nil, badInput("--difficulty applies only to champion:SCENARIO, not to %s", name)
	}
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		name = filepath.Join(name, training.PolicyFile)
	}
	p, err := policy.Load(name)
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, badInput("%s: %v (POLICY is a policy file, a run folder, or champion:SCENARIO)", name, failed.Err)
	} else if err != nil {
		return nil, badInput("%v", err)
	}
	return p, nil
}
