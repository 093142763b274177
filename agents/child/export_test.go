package child

import "time"

// SetTimeout lets a test be impatient with an answer, however long the start took.
func (c *Child) SetTimeout(timeout time.Duration) { c.timeout = timeout }
