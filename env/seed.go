package env

// Each use of a seed hashes in its own constant, so that game 1 of a seed is not also its episode 1.
const (
	forGames    = 0x67616d65 // "game"
	forEpisodes = 0x65706973 // "epis"
	forLuck     = 0x6c75636b // "luck"
)

// GameSeed returns the seed of game i in a run. Runs with different seeds, even neighbouring ones, share a game only
// by a collision of 64-bit hashes.
func GameSeed(seed uint64, i int) uint64 { return hash(seed, forGames, uint64(i)) }

// EpisodeSeed returns the seed of a later episode of a game that began with seed. Episode 0 has that seed itself.
func EpisodeSeed(seed uint64, episode int) uint64 {
	if episode == 0 {
		return seed
	}
	return hash(seed, forEpisodes, uint64(episode))
}

func hash(seed, use, n uint64) uint64 { return mix(mix(seed^use<<32) + n) }

// mix is one step of SplitMix64.
func mix(z uint64) uint64 {
	z += 0x9e3779b97f4a7c15
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
