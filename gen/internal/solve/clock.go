package solve

import "time"

// A Clock adds up the time in which the user's code is compiled.
type Clock struct {
	// Tick is called many times a second with how long a build has taken, and with 0 after it.
	Tick  func(elapsed time.Duration)
	total time.Duration
}

// Start runs the clock until stop is called.
func (c *Clock) Start() (stop func()) {
	started := time.Now()
	stopped := make(chan struct{})
	go func() {
		for {
			select {
			case <-stopped:
				return
			case <-time.After(pollInterval):
				c.Tick(time.Since(started))
			}
		}
	}()
	return func() {
		stopped <- struct{}{}
		c.Tick(0)
		c.total += time.Since(started)
	}
}

// Take returns the time so far, and sets the clock back to 0.
func (c *Clock) Take() time.Duration {
	total := c.total
	c.total = 0
	return total
}
