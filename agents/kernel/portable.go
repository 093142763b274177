package kernel

import "math"

var portable = backend{
	name: "portable", panel: 4, mul: strips(stripGo).mul,
	widen: widenGo, gate: gateGo, add: addGo, pool: poolGo, unpool: unpoolGo,
	exp: expGo, squares: squaresGo, adam: adamGo,
}

// stripGo keeps four sums in variables: the compiler leaves an array in memory, and spills eight.
func stripGo(c []float32, stride int, a Matrix, b []float32, _ int, bias []float32, floor float32) {
	b, data, step := b[:4*a.Cols], a.Data, a.ColStride
	for i := range a.Rows {
		s0, s1, s2, s3 := bias[0], bias[1], bias[2], bias[3]
		for k, at := 0, i*a.RowStride; k+4 <= len(b); k, at = k+4, at+step {
			x, w := data[at], (*[4]float32)(b[k:k+4])
			s0 += x * w[0]
			s1 += x * w[1]
			s2 += x * w[2]
			s3 += x * w[3]
		}
		*(*[4]float32)(c[i*stride:]) = [4]float32{max(s0, floor), max(s1, floor), max(s2, floor), max(s3, floor)}
	}
}

func widenGo(dst []float32, stride int, rows [][]int8, column int, scale, shift []float32) {
	for r, row := range rows {
		for i, x := range row[column:][:len(scale)] {
			dst[r*stride+i] = float32(float32(x)*scale[i]) + shift[i]
		}
	}
}

func gateGo(dst, grad, out []float32) {
	for i, g := range grad {
		if out[i] > 0 {
			dst[i] = g
		} else {
			dst[i] = 0
		}
	}
}

func addGo(dst, src []float32) {
	for i, x := range src {
		dst[i] += x
	}
}

func poolGo(sum, top, x []float32, weight float32) {
	for i, v := range x {
		sum[i] += float32(weight * v)
		top[i] = max(top[i], v)
	}
}

func unpoolGo(dx, x, top, dSum, dTop []float32, weight float32) {
	for i, v := range x {
		if dx[i] = float32(weight * dSum[i]); v == top[i] {
			dx[i], dTop[i] = dx[i]+dTop[i], 0
		}
	}
}

func expGo(x []float32, top float32) {
	for i, v := range x {
		x[i] = 0
		if v-top > expFloor {
			x[i] = float32(math.Exp(float64(v - top)))
		}
	}
}

func squaresGo(x []float32) float32 {
	var sum float64
	for _, v := range x {
		sum += float64(v) * float64(v)
	}
	return float32(sum)
}

func adamGo(weight, grad, mean, variance []float32, s AdamStep) {
	for i, g := range grad {
		g *= s.Scale
		m := flush(g + s.Beta1*(mean[i]-g))
		v := flush(g*g + s.Beta2*(variance[i]-g*g))
		mean[i], variance[i] = m, v
		weight[i] -= s.Rate * m / (float32(math.Sqrt(float64(v))) + s.Epsilon)
	}
}

func flush(x float32) float32 {
	if math.Abs(float64(x)) < negligible {
		return 0
	}
	return x
}
