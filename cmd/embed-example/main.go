// Command embed-example is a small game built on the embedded engine: you are the assassin, and the champion defends
// the camp. It uses only what any Go program can import. docs/embedding.md explains the loop.
package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"strconv"

	"github.com/skirmish/skirmish/agents"
	"github.com/skirmish/skirmish/env/protocol"
	"github.com/skirmish/skirmish/env/replay"
)

const person, rival = "attacker", "champion"

func main() {
	if err := run(os.Stdin, os.Stdout, rand.Uint64()); err != nil {
		log.Fatal(err)
	}
}

type fields map[string]any

// A reply has room for what this game reads of any op's answer.
type reply struct {
	Error   *protocol.Error
	Batch   int
	View    replay.View
	Text    string
	Legal   []protocol.Legal
	Actions []replay.Action
	Final   []struct{ Outcome replay.Outcome }
	Replay  string
}

type game struct {
	session *protocol.Session
	batch   int
	saved   string
	outcome *replay.Outcome
}

func (g *game) call(request fields) (reply, error) {
	var r reply
	text, err := json.Marshal(request)
	if err != nil {
		return r, err
	}
	if err := json.Unmarshal(g.session.Handle(context.Background(), nil, text), &r); err != nil {
		return r, err
	}
	if r.Error != nil {
		return r, r.Error
	}
	return r, nil
}

func run(in io.Reader, out io.Writer, seed uint64) error {
	service := protocol.NewService(protocol.Config{Agent: agents.Named, Guided: agents.Guided, Policy: agents.Decode})
	session, err := service.Open()
	if err != nil {
		return err
	}
	defer session.Close()

	g := &game{session: session}
	made, err := g.call(fields{"op": "make", "scenario": "assassin", "envs": 1, "record": true, "autoreset": "off"})
	if err != nil {
		return err
	}
	g.batch = made.Batch
	if _, err := g.call(fields{"op": "reset", "batch": g.batch, "seed": strconv.FormatUint(seed, 10)}); err != nil {
		return err
	}

	for lines := bufio.NewScanner(in); g.outcome == nil; {
		seen, err := g.call(fields{"op": "view", "batch": g.batch, "env": 0, "seat": person})
		if err != nil {
			return err
		}
		if seen.View.Decision.Seat != person {
			if err := g.answer(); err != nil {
				return err
			}
			continue
		}
		draw(out, seen)
		if !lines.Scan() {
			return lines.Err()
		}
		if err := g.obey(lines.Text(), seen.Legal); err != nil {
			fmt.Fprintln(out, "Sorry:", err) // a refusal changes nothing, so the person can try again
		}
	}
	_, err = fmt.Fprintln(out, "Result:", g.outcome.Result)
	return err
}

// draw prints the view as text. A game with pictures would read seen.View.
func draw(out io.Writer, seen reply) {
	fmt.Fprintln(out, seen.Text)
	for i, legal := range seen.Legal {
		fmt.Fprintf(out, "%3d  %s\n", i, legal.Words)
	}
	fmt.Fprintln(out, `Type a number, "move X Y", "place X Y", "save" or "restore".`)
}

// obey carries out what the person typed.
func (g *game) obey(line string, legal []protocol.Legal) error {
	switch line {
	case "save":
		r, err := g.call(fields{"op": "record", "batch": g.batch, "env": 0})
		g.saved = r.Replay
		return err
	case "restore":
		_, err := g.call(fields{"op": "reset", "batch": g.batch, "replay": g.saved})
		return err
	}
	if i, err := strconv.Atoi(line); err == nil && 0 <= i && i < len(legal) {
		return g.play(legal[i].Action)
	}
	action := replay.Action{To: new(replay.Point)}
	if _, err := fmt.Sscan(line, &action.Kind, &action.To[0], &action.To[1]); err != nil {
		return fmt.Errorf("%q is none of those", line)
	}
	return g.play(action)
}

// answer lets the agent take one decision.
func (g *game) answer() error {
	r, err := g.call(fields{"op": "act", "batch": g.batch, "agent": rival, "structured": true})
	if err != nil {
		return err
	}
	return g.play(r.Actions[0])
}

func (g *game) play(action replay.Action) error {
	r, err := g.call(fields{"op": "play", "batch": g.batch, "env": 0, "action": action})
	if len(r.Final) > 0 {
		g.outcome = &r.Final[0].Outcome
	}
	return err
}
