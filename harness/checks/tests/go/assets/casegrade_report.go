// Reads which tests to run, and writes how each went. runner-protocol.ts has the protocol.

package testing

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"
	"time"
)

const casegradeStartMark = "\x00casegrade\x00"

var (
	// Nil in a process that a test has started, which behaves as it would anywhere.
	casegradeReport   *os.File
	casegradeLock     sync.Mutex
	casegradeToken    string
	casegradeIsOnly   bool
	casegradeNames    = map[string]bool{}
	casegradeStreams  = []*os.File{os.Stdout, os.Stderr}
	casegradePrefix   = os.Getenv("CASEGRADE_PREFIX")
	casegradeTimer    *time.Timer
	casegradePatience time.Duration
)

func init() {
	folder := os.Args[0][:strings.LastIndex(os.Args[0], "/")+1]
	request, err := os.ReadFile(folder + "tests-request")
	if err != nil {
		return
	}
	os.Remove(folder + "tests-request")
	fields := strings.Split(string(request), "\x00")
	casegradeToken, casegradeIsOnly = fields[0], fields[1] == "only"
	for _, name := range fields[2 : len(fields)-1] {
		casegradeNames[name] = true
	}
	casegradeReport, _ = os.OpenFile(folder+"tests-report", os.O_WRONLY|os.O_APPEND, 0)
	casegradePatience, _ = time.ParseDuration(os.Getenv("CASEGRADE_PATIENCE"))
	// Endless recursion then names its line, where the memory limit would not.
	if most, err := strconv.Atoi(os.Getenv("CASEGRADE_STACK")); err == nil {
		debug.SetMaxStack(most)
	}
}

func casegradeCountsAsOne(name string) bool {
	return casegradeIsOnly && casegradeNames[casegradePrefix+name]
}

func casegradeHoldsWanted(name string) bool {
	if !casegradeIsOnly || casegradeCountsAsOne(name) {
		return false
	}
	start := casegradePrefix + name + "/"
	for wanted := range casegradeNames {
		if strings.HasPrefix(wanted, start) {
			return true
		}
	}
	return false
}

func casegradeWants(name string) bool {
	if casegradeIsOnly {
		return casegradeCountsAsOne(name) || casegradeHoldsWanted(name)
	}
	return !casegradeNames[casegradePrefix+name]
}

func casegradeStart(test *casegradeTest) {
	casegradeMark()
	casegradeSay(`"event":"start",` + test.identity())
	// It fires once, as Go does not notice a deadlock while a timer is waiting.
	casegradeTimer = time.AfterFunc(casegradePatience, casegradeSayWhere)
}

func casegradeMark() {
	if casegradeTimer != nil {
		casegradeTimer.Stop()
	}
	for _, stream := range casegradeStreams {
		stream.WriteString(casegradeStartMark)
	}
}

func casegradeResult(test *casegradeTest, status string, more string) {
	if test.panicked {
		more += `,"error":"panic"`
	}
	if test.subtest != "" {
		more += `,"subtest":` + casegradeQuote(test.subtest)
	}
	// read-failure.ts splits the messages again.
	message := casegradeQuote(strings.Join(test.failures, "\x1e"))
	casegradeSay(fmt.Sprintf(`"event":"result",%s,"status":"%s","message":%s,"frames":[%s]%s`,
		test.identity(), status, message, test.frames, more))
}

// Before the framework prints its last word.
func casegradeEnd() {
	if casegradeReport != nil {
		casegradeMark()
		casegradeSay(`"event":"end"`)
	}
}

func (test *casegradeTest) identity() string {
	name := casegradeQuote(casegradePrefix + test.name)
	return fmt.Sprintf(`"name":%s,"isGroup":%t,"failsAll":%[2]t`, name, test.isGroup)
}

func casegradeSay(fields string) {
	casegradeReport.WriteString("\n" + casegradeToken + "{" + fields + "}\n")
}

// A parent test waits for its subtest, and Go lists the newest goroutine last.
func casegradeSayWhere() {
	dump := make([]byte, 1<<16)
	stacks := strings.Split(string(dump[:runtime.Stack(dump, true)]), "\n\n")
	for at := len(stacks) - 1; at > 0; at-- {
		if frames := casegradeFrames(stacks[at]); frames != "" && !strings.Contains(stacks[at], "testing.(*T).Parallel") {
			casegradeSay(`"event":"seen","frames":[` + frames + "]")
			return
		}
	}
}

func casegradeCallers() string {
	return string(debug.Stack())
}

// A frame is two lines: the function with its arguments, and then its place.
func casegradeFrames(stack string) string {
	_, here, _, _ := runtime.Caller(0)
	library := strings.TrimSuffix(here, "testing/casegrade_report.go")
	var frames []string
	lines := strings.Split(strings.Split(stack, "\ncreated by ")[0], "\n")
	for at := 1; at < len(lines); at++ {
		place, call := strings.Split(lines[at], " +0x")[0], lines[at-1]
		colon, bracket := strings.LastIndex(place, ":"), strings.LastIndex(call, "(")
		if !strings.HasPrefix(place, "\t/") || strings.HasPrefix(place[1:], library) || colon < 0 || bracket < 0 {
			continue
		}
		name := call[strings.LastIndex(call[:bracket], "/")+1 : bracket]
		line, _ := strconv.Atoi(place[colon+1:])
		frames = append(frames, fmt.Sprintf(`{"file":%s,"line":%d,"function":%s}`,
			casegradeQuote(place[1:colon]), line, casegradeQuote(name[strings.Index(name, ".")+1:])))
	}
	return strings.Join(frames, ",")
}

// JSON's package would add much to each build.
func casegradeQuote(text string) string {
	var quoted strings.Builder
	for at, sign := range text {
		if at > 1<<16 {
			break
		} else if sign < ' ' || sign == '"' || sign == '\\' {
			fmt.Fprintf(&quoted, `\u%04x`, sign)
		} else {
			quoted.WriteRune(sign)
		}
	}
	return `"` + quoted.String() + `"`
}
