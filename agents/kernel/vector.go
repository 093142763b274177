package kernel

// Widen sets dst[i] to src[i]*scale[i] + shift[i], for every i in src.
func Widen(dst []float32, src []int8, scale, shift []float32) {
	n := len(src)
	active.Load().widen(dst[:n], src, scale[:n], shift[:n])
}

// Gate carries a gradient back through a ReLU: dst[i] is grad[i] where out[i] is positive, and otherwise 0.
func Gate(dst, grad, out []float32) {
	n := len(grad)
	active.Load().gate(dst[:n], grad, out[:n])
}

// Add adds src to dst.
func Add(dst, src []float32) { active.Load().add(dst[:len(src)], src) }

// Pool takes one more row x into a pool: it adds weight*x to sum, and raises top to x.
func Pool(sum, top, x []float32, weight float32) {
	n := len(x)
	active.Load().pool(sum[:n], top[:n], x, weight)
}

// Unpool sets dx to the gradient of a row x that was pooled, from those of the pool's sum and top. It clears the
// parts of dTop that it takes, so that of several rows that tie for the top only the first has them.
func Unpool(dx, x, top, dSum, dTop []float32, weight float32) {
	n := len(x)
	active.Load().unpool(dx[:n], x, top[:n], dSum[:n], dTop[:n], weight)
}

// expFloor keeps probabilities, and the gradients made from them, clear of denormal numbers.
const expFloor = -30

// Exp turns logits into the weights of a softmax: it sets x[i] to exp(x[i]-top), where top is at least the
// largest of x. A logit that is 30 or more below top, or is NaN, gets a weight of 0.
func Exp(x []float32, top float32) { active.Load().exp(x, top) }

// SumSquares is the squared length of x.
func SumSquares(x []float32) float32 { return active.Load().squares(x) }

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
	n := len(weight)
	active.Load().adam(weight, grad[:n], mean[:n], variance[:n], s)
}
