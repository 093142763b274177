package agents

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/skirmish/skirmish/agents/policy"
	"github.com/skirmish/skirmish/configs"
	"github.com/skirmish/skirmish/env"
)

// runPolicy is the policy's file in a run folder.
const runPolicy = "policy.safetensors"

// Open is [Named], except that any other name is the path of a policy file, or of a run folder that holds one. So is
// the guide in "search:N:GUIDE". A file that is missing, damaged or made for another version of the scenario is a
// [*configs.Error].
func Open(name string, s *env.Scenario) (env.Agent, error) {
	build, unknown := find(name, Open)
	if unknown == nil {
		return build(s)
	}
	path := name
	switch info, err := os.Stat(name); {
	case err != nil && !strings.ContainsAny(name, `./\`):
		return nil, configs.Errorf("", "%v, and no policy file or run folder has that name", unknown)
	case err == nil && info.IsDir():
		path = filepath.Join(name, runPolicy)
	}
	p, err := policy.Load(path)
	if err != nil {
		return nil, badPolicy(path, err)
	}
	if own, err := s.WithEncoding(env.EncodingOfID(p.Scenario)); err == nil { // or else Agent says what it plays
		s = own
	}
	player, err := p.Agent(s.Spec())
	if err != nil {
		return nil, badPolicy(path, err)
	}
	player.Name = name
	return player, nil
}

func badPolicy(path string, err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	return &configs.Error{Source: path, Cause: strings.TrimPrefix(err.Error(), path+": ")}
}
