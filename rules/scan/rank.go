package scan

// Rank keeps the few nearest indexes that it is offered, in order. Ties go to the lower index.
type Rank struct {
	// Each key is a distance above an index, subtracted from nearestKey so that an empty place is 0.
	keys [16]int64
	N    int
}

// nearestKey leaves every key the bits of an ordinary positive float64. Those sort as the integers do, and vector
// units can take their maximum.
const nearestKey = 1<<62 - 1

func KeyOf(distance int64, index int) int64 { return nearestKey - (distance<<8 | int64(index)) }

func IndexOf(key int64) int { return int(^key & 255) }

// Index returns the index in place i.
func (r *Rank) Index(i int) int { return IndexOf(r.keys[i]) }

// Keys returns the keys in the places that are filled.
func (r *Rank) Keys() []int64 { return r.keys[:r.N] }

// Offer adds an index with its distance, keeping at most limit of them. It always makes the whole pass, since that
// costs less than one mispredicted branch.
func (r *Rank) Offer(limit int, distance int64, index int) {
	r.N = min(r.N+1, limit)
	key, keys := KeyOf(distance, index), r.keys[:r.N]
	for i, kept := range keys {
		keys[i], key = max(kept, key), min(kept, key)
	}
}

// Take offers some of a list of keys, to a rank whose limit is at most 8. It holds the places in registers.
func (r *Rank) Take(limit int, keys []int64, some Set) {
	if some.Without(UpTo(len(keys))) != (Set{}) {
		panic("scan: an index has no key")
	}
	r.N = min(r.N+some.Len(), limit)
	if places := (*[lanes]int64)(r.keys[:]); vectors {
		insertKeys(places, keys, some)
	} else {
		insertEach(places, keys, some)
	}
}

func insertEach(places *[lanes]int64, keys []int64, some Set) {
	a, b, c, d, e, f, g, h := places[0], places[1], places[2], places[3], places[4], places[5], places[6], places[7]
	for i := range some.All() {
		k := keys[i]
		h = max(h, min(g, k))
		g = max(g, min(f, k))
		f = max(f, min(e, k))
		e = max(e, min(d, k))
		d = max(d, min(c, k))
		c = max(c, min(b, k))
		b = max(b, min(a, k))
		a = max(a, k)
	}
	*places = [lanes]int64{a, b, c, d, e, f, g, h}
}
