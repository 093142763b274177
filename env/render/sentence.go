package render

import "strings"

// lineWidth is where an account's lines are broken, between clauses.
const lineWidth = 110

// sentence keeps its clauses apart, since they may yet change, and lines are broken between them.
type sentence struct {
	heading string
	event   int
	clauses []clause
	// phrase is what the subject does, while that is all and others may be said to do the same. They are the echoes.
	phrase string
	echoes []string
	// passive is set if they are said to be something, and not to do it.
	passive bool
	// score is a further sentence, or empty.
	score string
}

type clause struct {
	// stop goes before the text. The first clause has none.
	stop, text string
	roll       bool
}

func (s *sentence) end() *clause { return &s.clauses[len(s.clauses)-1] }

// pieces returns the text, cut where a line may be broken.
func (s *sentence) pieces() []string {
	pieces := make([]string, len(s.clauses))
	for i, c := range s.clauses {
		closing := i+1 == len(s.clauses) || s.clauses[i+1].stop == ";"
		if pieces[i] = c.text; c.stop == "," && closing && !c.roll && !strings.Contains(c.text, " and ") && !strings.Contains(s.clauses[i-1].text, ", and ") {
			pieces[i] = "and " + c.text
		} else if i > 0 {
			pieces[i-1] += c.stop
		}
	}
	for i, who := range s.echoes {
		switch {
		case i == 0:
			pieces[len(pieces)-1] += ","
			who = "and so " + s.auxiliary() + " " + who
		case i+1 == len(s.echoes):
			who = "and " + who
		default:
			pieces[len(pieces)-1] += ","
		}
		pieces = append(pieces, who)
	}
	if pieces[len(pieces)-1] += "."; s.score != "" {
		pieces = append(pieces, s.score)
	}
	return pieces
}

// auxiliary is the verb that stands for the sentence's own, in "and so does".
func (s *sentence) auxiliary() string {
	forms := [...]string{"does", "do"}
	if s.passive {
		forms = [...]string{"is", "are"}
	}
	return forms[min(len(s.echoes)-1, 1)]
}

func (s *sentence) wrap(text *strings.Builder) {
	column := 1
	text.WriteString(" ")
	for i, piece := range s.pieces() {
		gap := " "
		if column += 1 + len(piece); i > 0 && column > lineWidth {
			gap, column = "\n      ", 6+len(piece)
		}
		text.WriteString(gap + piece)
	}
	text.WriteString("\n")
}
