//go:build go1.21

package driver

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// A Dir holds the files of one job.
type Dir string

// Spool returns the path of the answers.
func (d Dir) Spool() string { return filepath.Join(string(d), "spool") }

func (d Dir) job() string        { return filepath.Join(string(d), "job") }
func (d Dir) scoreboard() string { return filepath.Join(string(d), "scoreboard") }
func (d Dir) failure() string    { return filepath.Join(string(d), "failure") }

// Follower returns the directory of one of the jobs that follow this one.
func (d Dir) Follower(n int) Dir { return Dir(filepath.Join(string(d), fmt.Sprint("follower", n))) }

// Lengths returns the path of a file that has one for each dimension of a frozen list.
func (d Dir) Lengths() string { return filepath.Join(string(d), "lengths") }

// ReadLengths returns what is in that file.
func (d Dir) ReadLengths() ([]int64, error) {
	data, err := os.ReadFile(d.Lengths())
	if err != nil {
		return nil, err
	}
	lengths := make([]int64, len(data)/8)
	return lengths, binary.Read(bytes.NewReader(data), binary.LittleEndian, lengths)
}

func (d Dir) writeLengths(lengths []int64) error {
	var data []byte
	for _, length := range lengths {
		data = binary.LittleEndian.AppendUint64(data, uint64(length))
	}
	return os.WriteFile(d.Lengths(), data, 0o600)
}

// A Job asks for every entry of one table that the spool lacks, for its keys, or for
// all of a frozen source.
type Job struct {
	Table    int64 // among those given to Main
	List     bool
	Entries  int64 // with List or a frozen source, the most that there may be
	Workers  int64
	Parallel bool // entries may be solved in any order
	Verify   bool
	// VerifiedBytes is the length of the spool's start, whose answers have passed the verifier already.
	VerifiedBytes int64
	// Followers counts the jobs of other tables that a frozen one's process does too.
	Followers int64
	// What the new answers may add up to.
	MaxBytes, MaxValues int64
}

// Post leaves a job and a blank scoreboard for the driver.
func (d Dir) Post(job Job) error {
	var data bytes.Buffer
	if err := binary.Write(&data, binary.LittleEndian, job); err != nil {
		return err
	}
	if err := os.WriteFile(d.job(), data.Bytes(), 0o600); err != nil {
		return err
	}
	return os.WriteFile(d.scoreboard(), make([]byte, job.Workers*stateBytes), 0o600)
}

func (d Dir) readJob() (*Job, error) {
	data, err := os.ReadFile(d.job())
	if err != nil {
		return nil, err
	}
	job := new(Job)
	return job, binary.Read(bytes.NewReader(data), binary.LittleEndian, job)
}

// A Cause is the kind of a Failure.
type Cause int

// The causes.
const (
	Returned      Cause = iota // an error, from the solver or the verifier
	Panicked                   // or called runtime.Goexit
	NilAnswer                  // a nil pointer
	TooManyBytes               // over Job.MaxBytes
	TooManyValues              // over Job.MaxValues
	TooManyKeys                // or too large ones
	Broken                     // the driver could not use its files
	LookedUp                   // a table that is not solved yet, whose ID is the message
)

// A Failure is why the driver gave up.
type Failure struct {
	Cause   Cause
	Entry   int
	Phase   Phase
	Message string
}

func (d Dir) writeFailure(f Failure) error {
	return os.WriteFile(d.failure(), fmt.Appendf(nil, "%d %d %d\n%s", f.Cause, f.Entry, f.Phase, f.Message), 0o600)
}

// Failure returns what the driver reported, if anything.
func (d Dir) Failure() (f Failure, ok bool) {
	data, _ := os.ReadFile(d.failure())
	numbers, message, _ := strings.Cut(string(data), "\n")
	_, err := fmt.Sscan(numbers, &f.Cause, &f.Entry, &f.Phase)
	f.Message = message
	return f, err == nil
}

// DirBeside returns where a driver finds its job. Arguments, the environment and the
// standard streams are no use, since a package's init may consume them.
func DirBeside(executable string) Dir { return Dir(filepath.Join(filepath.Dir(executable), "job")) }
