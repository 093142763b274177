package kernel

// A group is the numbers that fill one AVX2 register, or two of NEON. A backend takes the whole groups of a vector, and
// plain Go the rest.
const group = 8

func whole(n int) int { return n &^ (group - 1) }

// Widen sets dst[r*stride+i] to rows[r][column+i]*scale[i] + shift[i], for every row and every i in scale.
func Widen(dst []float32, stride int, rows [][]int8, column int, scale, shift []float32) {
	n := len(scale)
	if n < group || len(rows) == 0 {
		widenGo(dst, stride, rows, column, scale, shift)
		return
	}
	for r, row := range rows { // the bounds checks that assembly lacks
		_, _ = row[column:][n-1], dst[r*stride:][n-1]
	}
	active.Load().widen(dst, stride, rows, column, scale, shift[:n])
}

// Gate carries a gradient back through a ReLU: dst[i] is grad[i] where out[i] is positive, and otherwise 0.
func Gate(dst, grad, out []float32) {
	n := whole(len(grad))
	gateGo(dst[n:], grad[n:], out[n:])
	active.Load().gate(dst[:n], grad[:n], out[:n])
}

// Add adds src to dst.
func Add(dst, src []float32) {
	n := whole(len(src))
	addGo(dst[n:], src[n:])
	active.Load().add(dst[:n], src[:n])
}

// Pool takes one more row x into a pool: it adds weight*x to sum, and raises top to x.
func Pool(sum, top, x []float32, weight float32) {
	n := whole(len(x))
	poolGo(sum[n:], top[n:], x[n:], weight)
	active.Load().pool(sum[:n], top[:n], x[:n], weight)
}

// Unpool sets dx to the gradient of a row x that was pooled, from those of the pool's sum and top. It clears the
// parts of dTop that it takes, so that of several rows that tie for the top only the first has them.
func Unpool(dx, x, top, dSum, dTop []float32, weight float32) {
	n := whole(len(x))
	if n < len(x) {
		unpoolGo(dx[n:], x[n:], top[n:], dSum[n:], dTop[n:], weight)
	}
	active.Load().unpool(dx[:n], x[:n], top[:n], dSum[:n], dTop[:n], weight)
}

// expFloor keeps probabilities, and the gradients made from them, clear of denormal numbers.
const expFloor = -30

// Exp turns logits into the weights of a softmax: it sets x[i] to exp(x[i]-top), where top is at least the
// largest of x. A logit that is 30 or more below top, or is NaN, gets a weight of 0.
func Exp(x []float32, top float32) { active.Load().exp(x, top) }

// SumSquares is the squared length of x.
func SumSquares(x []float32) float32 {
	n := whole(len(x))
	return active.Load().squares(x[:n]) + squaresGo(x[n:])
}

// AdamStep holds the constants of one step of Adam (Kingma and Ba, 2015).
type AdamStep struct {
	Scale        float32 // multiplies the gradient, to clip it
	Beta1, Beta2 float32
	Rate         float32 // the learning rate, with the bias correction folded in
	Epsilon      float32
}

// negligible is the size below which a moment is flushed to zero. The moments of an unused weight decay
// into denormal numbers, on which some processors are many times slower.
const negligible = 1e-30

// Adam folds grad into its running mean and variance, and moves weight against it.
func Adam(weight, grad, mean, variance []float32, s AdamStep) {
	n := whole(len(weight))
	adamGo(weight[n:], grad[n:len(weight)], mean[n:], variance[n:], s)
	active.Load().adam(weight[:n], grad[:n], mean[:n], variance[:n], s)
}
