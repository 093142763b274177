package scenario

// ForgetFaults lets the other tests load scenarios again.
func ForgetFaults() { faults = nil }
