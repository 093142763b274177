package protocol_test

import (
	"strings"
	"testing"
)

const typedRoster = `warband: Ferry Guard
heros:
- hero: Jost (Captain)
  stats: M4, WS4, BS4, S3, T3, W1, I4, A1, Ld8
  weapons: Swrod`

func TestForcesComeAsFilesAndTheirNotesComeBack(t *testing.T) {
	c, file := connect(t), m{"name": "mine.yml", "file": []byte(typedRoster)}
	made := c.call("make", m{"scenario": "ratrace", "envs": 1, "forces": []any{file, file, m{"file": []byte("preset: undead")}}})
	same(t, "notes", made.strings("notes"), []string{`mine.yml:5: "Swrod" is unknown, and has no effect (did you mean "sword"?)`})
	same(t, "seats", len(made.at("spec").strings("seats")), 3)

	renamed := m{"file": []byte(strings.Replace(typedRoster, "Jost", "Odo", 1))}
	changed := c.call("configure", m{"batch": made["batch"], "forces": []any{renamed}})
	same(t, "the source of a note", changed.strings("notes")[0][:12], "forces[0]:5:")
	c.call("reset", m{"batch": made["batch"], "seed": 1})
	models := c.call("view", m{"batch": made["batch"], "env": 0, "seat": "all"}).at("view").maps("models")
	same(t, "leaders", []any{models[0]["name"], models[1]["name"]}, []any{"Odo", "Jost"})
}

func TestTheServerOpensNoForcesFile(t *testing.T) {
	c, request := connect(t), m{"scenario": "ratrace", "envs": 1}
	c.refused("bad_request", "forces[0].file is missing", "make", request.and(m{"forces": []any{m{"name": "mine.yml"}}}))
	c.refused("bad_request", "forces[0] must be", "make", request.and(m{"forces": []any{"mine.yml"}}))
	c.refused("bad_config", "nor one entry", "make", request.and(m{"forces": []any{m{"file": []byte("mine.yml")}}}))
}
