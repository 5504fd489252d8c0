// Part of Go's own package testing, whose functions call these: see testing-package.ts.
// So no verdict is read from what a program prints.

package testing

import (
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
)

type casegradeTest struct {
	name   string
	parent *casegradeTest
	// The test whose result this one's failures belong to: itself, or a parent that counts as one.
	counted    *casegradeTest
	isGroup    bool
	isParallel bool
	returned   bool
	lastLog    string
	// Its own, and not those of subtests that count by themselves.
	failures []string
	subtest  string
	panicked bool
	frames   string
}

var (
	casegradeTests   = map[*common]*casegradeTest{}
	casegradeExample *casegradeTest
)

// Tests that the student's code starts could have any name.
func casegradeRequireMain() {
	if casegradeReport != nil && casegradeCallerOfHooked() != "main.main" {
		panic("only the instructor's tests may be run")
	}
}

func casegradeMainStart(targets []InternalFuzzTarget, examples []InternalExample) (t []InternalFuzzTarget, e []InternalExample) {
	if casegradeReport == nil {
		return targets, examples
	}
	for _, target := range targets {
		if casegradeWants(target.Name) {
			t = append(t, target)
		}
	}
	for _, example := range examples {
		if casegradeWants(example.Name) {
			example.F = casegradeWrapExample(example.Name, example.F)
			e = append(e, example)
		}
	}
	return t, e
}

func casegradeWrapTest(t *T, run func(*T)) func(*T) {
	if casegradeReport == nil {
		return run
	}
	if t.parent == nil {
		t.w = io.Discard
		return run
	}
	casegradeLock.Lock()
	defer casegradeLock.Unlock()
	test := &casegradeTest{name: t.name, parent: casegradeTests[t.parent]}
	test.counted = test
	if test.parent != nil && casegradeCountsAsOne(test.parent.counted.name) {
		test.counted = test.parent.counted
	} else if !casegradeWants(t.name) {
		return func(*T) {}
	} else if test.parent != nil {
		test.parent.isGroup = true
	}
	test.isGroup = casegradeHoldsWanted(t.name)
	casegradeTests[&t.common] = test
	casegradeStart(test.counted)
	return func(t *T) {
		// The first to be registered runs last, when the subtests are over too.
		t.Cleanup(func() { casegradeFinish(t, test) })
		defer func() {
			if cause := recover(); cause != nil {
				casegradePanicked(test, cause)
				t.FailNow()
			}
		}()
		run(t)
		test.returned = true
	}
}

func casegradeFinish(t *T, test *casegradeTest) {
	// A panic in a cleanup, or runtime.Goexit, ends the process as soon as this returns.
	failed, skipped := t.Failed(), t.Skipped()
	if !failed && (!(test.returned || skipped) || strings.Contains(casegradeCallers(), "\npanic(")) {
		return
	}
	casegradeLock.Lock()
	defer casegradeLock.Unlock()
	if test.counted != test {
		return
	}
	if len(test.failures) > 0 || (failed && !test.isGroup) {
		casegradeResult(test, "failed", "")
	} else if skipped {
		test.failures = []string{test.lastLog}
		casegradeResult(test, "skipped", "")
	} else {
		casegradeResult(test, "passed", "")
	}
	if test.parent != nil && !test.isParallel {
		casegradeStart(test.parent)
	}
}

// One test runs at a time, so the last one to start or go on is the one that runs.
func casegradePause(t *T) (resume func()) {
	casegradeLock.Lock()
	defer casegradeLock.Unlock()
	test := casegradeTests[&t.common]
	if test == nil {
		return func() {}
	}
	test.isParallel = true
	if test.parent != nil {
		casegradeStart(test.parent.counted)
	}
	return func() {
		casegradeLock.Lock()
		defer casegradeLock.Unlock()
		casegradeStart(test.counted)
	}
}

func casegradeLog(c *common, text string) {
	casegradeLock.Lock()
	defer casegradeLock.Unlock()
	if test := casegradeTests[c]; test != nil {
		test.lastLog = text
	}
}

func casegradeFail(c *common) {
	isOfSubtest := casegradeCallerOfHooked() == "testing.(*common).Fail"
	casegradeLock.Lock()
	defer casegradeLock.Unlock()
	if test := casegradeTests[c]; test != nil && !isOfSubtest {
		test.fail(test.lastLog)
		test.lastLog = ""
	}
}

func casegradePanicked(test *casegradeTest, cause interface{}) {
	message := fmt.Sprint(cause)
	casegradeLock.Lock()
	defer casegradeLock.Unlock()
	if len(test.counted.failures) == 0 {
		test.counted.panicked = true
	} else {
		message = "panic: " + message
	}
	test.fail(message)
	test.lastLog = ""
}

func (test *casegradeTest) fail(message string) {
	counted := test.counted
	if len(counted.failures) == 0 {
		counted.frames = casegradeFrames(casegradeCallers())
		counted.subtest = strings.TrimPrefix(test.name[len(counted.name):], "/")
	}
	if len(counted.failures) < 6 {
		counted.failures = append(counted.failures, message)
	}
}

func casegradeWrapExample(name string, run func()) func() {
	return func() {
		test := &casegradeTest{name: name}
		test.counted = test
		casegradeExample = test
		casegradeStart(test)
		defer func() {
			if cause := recover(); cause != nil {
				casegradePanicked(test, cause)
			}
		}()
		run()
	}
}

// It keeps the framework from printing the difference as if the student had.
func casegradeJudgeExample(example *InternalExample, printed string, passed *bool) (report func()) {
	test, stdout := casegradeExample, os.Stdout
	if test == nil {
		return func() {}
	}
	os.Stdout = nil
	return func() {
		os.Stdout = stdout
		if *passed && !test.panicked {
			casegradeResult(test, "passed", "")
		} else if test.panicked {
			casegradeResult(test, "failed", "")
		} else {
			casegradeResult(test, "failed", fmt.Sprintf(`,"expected":%s,"actual":%s`,
				casegradeQuote(strings.TrimSpace(example.Output)), casegradeQuote(strings.TrimSpace(printed))))
		}
	}
}

// The function that called the one which called the hook.
func casegradeCallerOfHooked() string {
	var callers [1]uintptr
	runtime.Callers(4, callers[:])
	frame, _ := runtime.CallersFrames(callers[:]).Next()
	return frame.Function
}
