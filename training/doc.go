// Package training trains policies: it clones the scripted agent, then improves on it with masked PPO.
package training
