package network

import "github.com/skirmish/skirmish/agents/kernel"

// A Batch is some observations that go through a program together. Only entities that are present and options that are
// legal get a row, and a node's values are those rows one after another, each [Node.Stride] long.
type Batch struct {
	*Program
	size int
	runs [][]run // for each Read

	rows  [3][][]int8
	links [3][3][]link // by the rows that take, and then those that give
	pools []int32      // the side of each entity
	// The options of the ith game are the rows from firsts[i] up to firsts[i+1], and actions has the index of each.
	firsts, actions []int32

	slots      []int32   // scratch: those of one block that are in use
	entityRows []int32   // scratch: the row of each slot of one game, or -1
	unclaimed  []float32 // scratch: a pool's gradient
}

// A link says that one row concerns another, and so takes from it.
type link struct{ to, from int32 }

// A run is features that are neighbours both in a Read and in the observation.
type run struct{ at, column, n int }

// NewBatch has room for so many observations.
func (p *Program) NewBatch(size int) *Batch {
	b := &Batch{Program: p, size: size, runs: make([][]run, len(p.Nodes)), entityRows: make([]int32, p.Blocks[Entities].Slots)}
	b.slots = make([]int32, max(p.Blocks[Entities].Slots, p.Blocks[Options].Slots))
	for i, columns := range p.Columns {
		for at, column := range columns {
			if at == 0 || column != columns[at-1]+1 {
				b.runs[i] = append(b.runs[i], run{at: at, column: column})
			}
			b.runs[i][len(b.runs[i])-1].n++
		}
	}
	for to := range b.rows {
		b.rows[to] = make([][]int8, 0, b.Room(Rows(to)))
		for from := range b.rows {
			b.links[to][from] = make([]link, 0, b.Room(Rows(max(to, from))))
		}
		for i := range int32(b.Room(Rows(to))) {
			b.links[to][to] = append(b.links[to][to], link{i, i})
		}
	}
	b.pools, b.actions, b.firsts = make([]int32, 0, b.Room(Entities)), make([]int32, 0, b.Room(Options)), make([]int32, 1, size+1)
	return b
}

// Room is the most rows of a kind that the batch can have.
func (b *Batch) Room(r Rows) int { return b.size * b.Blocks[r].Slots }

// Len is how many it has.
func (b *Batch) Len(r Rows) int { return len(b.rows[r]) }

// linked lists the rows of one kind that those of another concern.
func (b *Batch) linked(to, from Rows) []link {
	if to == from {
		return b.links[to][to][:b.Len(to)]
	}
	return b.links[to][from]
}

// Values makes room for the values of a node, or for their gradients.
func (b *Batch) Values(n *Node) []float32 { return make([]float32, b.Room(n.Rows)*n.Stride()) }

// Matrix views the rows of values that are in use.
func (b *Batch) Matrix(n *Node, values []float32) kernel.Matrix {
	rows := b.Len(n.Rows)
	return kernel.Matrix{Data: values[:rows*n.Stride()], Rows: rows, Cols: n.Width, RowStride: n.Stride(), ColStride: 1}
}

// Clear empties the batch.
func (b *Batch) Clear() {
	for to := range b.rows {
		b.rows[to] = b.rows[to][:0]
		for from := range b.rows {
			if from != to {
				b.links[to][from] = b.links[to][from][:0]
			}
		}
	}
	b.pools, b.actions, b.firsts = b.pools[:0], b.actions[:0], b.firsts[:1]
}

// Full reports whether the batch has room for no more observations.
func (b *Batch) Full() bool { return b.Len(Games) == b.size }

// Append adds an observation, which must not change while it is in the batch.
func (b *Batch) Append(obs []int8) {
	game := int32(b.Len(Games))
	b.rows[Games] = append(b.rows[Games], obs[b.Blocks[Games].Offset:][:b.Blocks[Games].Width])
	for slot := range b.entityRows {
		b.entityRows[slot] = -1
	}
	first := b.Len(Entities)
	for i, slot := range b.take(Entities, obs, game) {
		row := first + i
		b.entityRows[slot], b.pools = int32(row), append(b.pools, int32(b.side(b.rows[Entities][row])))
		if b.rows[Entities][row][b.Acting] > 0 {
			b.link(Games, Entities, game, int32(row))
		}
	}
	b.actions = append(b.actions, b.take(Options, obs, game)...)
	for row := int(b.firsts[game]); row < len(b.actions); row++ {
		if e := int(b.rows[Options][row][EntityColumn]) - 1; uint(e) < uint(len(b.entityRows)) && b.entityRows[e] >= 0 {
			b.link(Options, Entities, int32(row), b.entityRows[e])
		}
	}
	b.firsts = append(b.firsts, int32(len(b.actions)))
}

// take gives a row to each slot of a block that is in use, and returns those slots.
func (b *Batch) take(r Rows, obs []int8, game int32) []int32 {
	block, n := &b.Blocks[r], 0
	obs, slots := obs[block.Offset:], b.slots[:block.Slots]
	for slot := range slots { // with no branch, so that the processor fetches many rows at once
		slots[n] = int32(slot)
		n += int(uint32(-int32(obs[slot*block.Width+FlagColumn])) >> 31)
	}
	rows, links := b.rows[r], b.links[r][Games]
	for _, slot := range slots[:n] {
		rows, links = append(rows, obs[int(slot)*block.Width:][:block.Width]), append(links, link{int32(len(rows)), game})
	}
	b.rows[r], b.links[r][Games] = rows, links
	return slots[:n]
}

func (b *Batch) link(to, from Rows, toRow, fromRow int32) {
	b.links[to][from] = append(b.links[to][from], link{toRow, fromRow})
}

// Output copies to dst what a head gives for the ith observation. A head over the options gives a number for each
// action, which is 0 for an illegal one.
func (b *Batch) Output(dst []float32, h Layer, values []float32, i int) {
	stride := h.Node.Stride()
	if h.Node.Rows == Games {
		copy(dst[:h.Out], values[i*stride+h.Column:])
		return
	}
	clear(dst[:b.Actions])
	for row := b.firsts[i]; row < b.firsts[i+1]; row++ {
		dst[b.actions[row]] = values[int(row)*stride+h.Column]
	}
}

// SetOutput copies the other way from [Batch.Output].
func (b *Batch) SetOutput(src []float32, h Layer, values []float32, i int) {
	stride := h.Node.Stride()
	if h.Node.Rows == Games {
		copy(values[i*stride+h.Column:], src[:h.Out])
		return
	}
	for row := b.firsts[i]; row < b.firsts[i+1]; row++ {
		values[int(row)*stride+h.Column] = src[b.actions[row]]
	}
}
