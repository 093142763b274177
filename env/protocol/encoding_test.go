package protocol_test

import (
	"bytes"
	"testing"
)

func TestMakeTakesAnEncodingAsAFieldOrInAnID(t *testing.T) {
	c := connect(t)
	for _, test := range []struct {
		request      m
		id, encoding string
	}{
		{m{"scenario": "ratrace"}, "ratrace-v1", "flat"},
		{m{"scenario": "ratrace", "encoding": "flat"}, "ratrace-v1", "flat"},
		{m{"scenario": "ratrace-v1", "encoding": "entities"}, "ratrace-entities", "entities"},
		{m{"scenario": "assassin-patrol-entities"}, "assassin-entities", "entities"},
	} {
		if spec := c.call("make", test.request.and(m{"envs": 1})).at("spec"); spec["id"] != test.id || spec["encoding"] != test.encoding {
			t.Errorf("%v gave %v in %v", test.request, spec["id"], spec["encoding"])
		}
	}
	c.refused("bad_request", "flat, entities", "make", m{"scenario": "ratrace", "envs": 1, "encoding": "entity"})
	c.refused("bad_request", "is flat, but", "make", m{"scenario": "ratrace-entities", "envs": 1, "encoding": "flat"})
}

func TestAFlatPolicyPlaysTheSameInABatchOfEitherEncoding(t *testing.T) {
	c := connect(t)
	c.call("load", m{"name": "mine", "policy": policyFile(t, "ratrace", 1)})
	var records [2][]byte
	for i, encoding := range []string{"flat", "entities"} {
		made := c.call("make", m{"scenario": "ratrace", "envs": 1, "encoding": encoding, "record": true, "opponents": m{"warband_1": "mine"}})
		batch := m{"batch": made["batch"]}
		c.call("configure", batch.and(m{"config": m{"turn_limit": 9}}))
		c.call("reset", batch.and(m{"seed": 3}))
		for range 30 {
			action := c.call("act", batch.and(m{"agent": "mine", "structured": true})).maps("actions")[0]
			c.call("play", batch.and(m{"env": 0, "action": action}))
		}
		records[i] = []byte(c.call("record", batch.and(m{"env": 0}))["replay"].(string))
		c.call("step", batch.and(m{"actions": c.call("act", batch.and(m{"agent": "mine"}))["actions"]}))
		c.call("reset", batch.and(m{"replay": string(records[0])}))
	}
	if !bytes.Equal(records[0], records[1]) {
		t.Errorf("the games differ:\n%.300s\n%.300s", records[0], records[1])
	}
}
