//go:build go1.21

package driver

// A Call is one that a config spells out. The zero value is none.
type Call struct {
	ID  string
	Run func() []any // returns a pointer to each result
}

// run makes the call, and returns its last result if that is an error.
func (c Call) run() error {
	results := c.Run()
	if len(results) > 0 {
		if err, ok := results[len(results)-1].(*error); ok {
			return *err
		}
	}
	return nil
}

// setUp calls the table's setup on the first worker, while the others wait. A circle's first pass also
// needs those of the tables that it solves on demand.
func (w *worker) setUp() *Failure {
	if w.number > 0 {
		<-w.isSetUp
		return nil
	}
	done := map[string]bool{"": true}
	for _, t := range append([]Code{*w.table}, w.tables...) {
		if done[t.Setup.ID] || t.ID != w.table.ID && !t.OnDemand {
			continue
		}
		done[t.Setup.ID] = true
		w.enter(SettingUp)
		if err := t.Setup.run(); err != nil {
			return w.failure(Returned, err.Error())
		}
		w.enter(Idle)
	}
	close(w.isSetUp)
	return nil
}
