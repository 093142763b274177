package cli

import (
	"bytes"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/rules"
)

func newConfigCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "config SCENARIO",
		Short: "Check a scenario and print all its settings",
		Long: `Config checks a scenario and prints every setting as YAML. Comments explain them, and price and rate the forces.
The output is itself a scenario file, and gives the same games.`,
		Example: `  skirmish config NAME > my.yaml
  skirmish config my.yaml --set turn_limit=12`,
		Args: arguments(1, 1),
	}
	flags := addScenarioFlags(cmd)
	cmd.Flag("seed").Hidden = true
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := refuseIdle(cmd, "seed", "a config holds no seed"); err != nil {
			return err
		}
		s, err := flags.load(args[0])
		if err != nil {
			return err
		}
		spec := s.scenario.Spec()
		name := s.doc.Name()
		if s.doc.Version() != 0 {
			name += fmt.Sprintf("-v%d", s.doc.Version())
		}
		settings, err := configs.Marshal(name, s.scenario.Config(), s.training)
		if err != nil {
			return err
		}
		var text bytes.Buffer
		fmt.Fprintf(&text, "# %s, rules revision %d\n", spec.ID, spec.RulesRevision)
		for seat, force := range s.scenario.Rules().Forces() {
			fmt.Fprintf(&text, "# %s: %s\n", spec.Seats[seat], describeForce(force))
		}
		text.Write(settings)
		_, err = text.WriteTo(cmd.OutOrStdout())
		return err
	}
	return cmd
}

func describeForce(f rules.Force) string {
	if len(f.Cards) == 0 {
		return f.Name + ", drawn anew for each game"
	}
	text := fmt.Sprintf("%s, %s, cost %d", f.Name, counted(len(f.Cards), "model"), f.Cost)
	if f.Rating != 0 {
		text += fmt.Sprintf(", rating %d", f.Rating)
	}
	return text
}
