// Listens to GoogleTest, and writes how each test went. runner-protocol.ts has the protocol.
#include <execinfo.h>
#include <fcntl.h>
#include <gtest/gtest-spi.h>
#include <gtest/gtest.h>
#include <signal.h>
#include <sys/time.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <string>

#ifdef CASEGRADE_SANITIZER
#include <sanitizer/lsan_interface.h>
#endif

namespace {

// All of this is set before any constructor runs, so none of it may have one.
char token[64];
int report = -1;
pid_t owner;
void (*failingChecks[4096])();
int checkCount;

std::string asJson(const std::string& text) {
  std::string json = "\"";
  for (unsigned char sign : text.substr(0, 1 << 16)) {
    char escape[8];
    snprintf(escape, sizeof escape, "\\u%04x", sign);
    json += sign < ' ' || sign == '"' || sign == '\\' ? escape : std::string(1, sign);
  }
  return json + "\"";
}

void put(int file, const char* bytes, size_t size) {
  while (write(file, bytes, size) < 0 && errno == EINTR) continue;
}

void say(const std::string& fields) {
  // A child that the student forked would go on to run the other tests a second time.
  if (getpid() != owner) _exit(0);
  std::cout.flush();
  fflush(nullptr);
  const std::string line = "\n" + (token + ("{" + fields + "}\n"));
  put(report, line.data(), line.size());
}

std::string identity(const std::string& name, bool isGroup) {
  return "\"name\":" + asJson(name) + (isGroup ? ",\"isGroup\":true,\"failsAll\":true" : "");
}

std::string place(const char* file, int line) {
  return "\"frames\":[{\"file\":" + asJson(file ? file : "") + ",\"line\":" + std::to_string(line) + "}]";
}

void start(const std::string& name, bool isGroup) {
  say("\"event\":\"start\"," + identity(name, isGroup));
  for (int stream : {1, 2}) put(stream, "\0casegrade", 11);
}

// read-failure.ts splits the messages again.
void finish(const std::string& name, bool isGroup, const testing::TestResult& result) {
  std::string messages, frames;
  for (int at = 0, shown = 0; at < result.total_part_count() && shown < 6; at++) {
    const testing::TestPartResult& part = result.GetTestPartResult(at);
    if (result.Failed() ? !part.failed() : !part.skipped()) continue;
    if (shown++ == 0) frames = "," + place(part.file_name(), part.line_number());
    messages += part.summary() + std::string("\x1e");
  }
  const std::string status = result.Failed() ? "failed" : result.Skipped() ? "skipped" : "passed";
  say("\"event\":\"result\"," + identity(name, isGroup) + ",\"status\":\"" + status +
      "\",\"message\":" + asJson(messages) + frames);
}

// It allocates nothing, as the heap may be broken. run-program.ts turns the addresses into lines.
void sayWhere(int signal) {
  const int savedError = errno;
  void* stack[64];
  const int depth = getpid() == owner ? backtrace(stack, 64) : 0;
  char line[4096];
  int size = snprintf(line, sizeof line, "\n%s{\"event\":\"seen\",\"frames\":[", token);
  // The first two are the handler's. After the next, each address is the one after a call.
  for (int at = 2; at < depth; at++)
    size += snprintf(line + size, 64, "{\"file\":\"\",\"line\":%zu},", (size_t)stack[at] - (at > 2));
  size += snprintf(line + size, 8, "0]}\n");
  if (depth > 0) put(report, line, size);
  errno = savedError;
  if (signal != SIGPROF) raise(signal);
}

void watchSignals() {
  static char spareStack[1 << 17];
  stack_t spare = {};
  spare.ss_sp = spareStack;
  spare.ss_size = sizeof spareStack;
  sigaltstack(&spare, nullptr);
  void* loadsUnwinder[1];
  backtrace(loadsUnwinder, 1);
  struct sigaction action = {};
  action.sa_handler = sayWhere;
  for (int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGPROF}) {
    action.sa_flags = SA_ONSTACK | (signal == SIGPROF ? SA_RESTART : SA_RESETHAND);
    sigaction(signal, &action, nullptr);
  }
  const long every = atol(getenv("CASEGRADE_PATIENCE"));
  itimerval timer = {};
  timer.it_value.tv_sec = every / 1000;
  timer.it_value.tv_usec = every % 1000 * 1000;
  timer.it_interval = timer.it_value;
  setitimer(ITIMER_PROF, &timer, nullptr);
}

// Each file of tests ends in assertions that are false. If one passes, the tests mean nothing.
bool doAssertionsWork(int expected) {
  testing::TestPartResultArray results;
  testing::ScopedFakeTestPartResultReporter intercept(&results);
  for (int at = 0; at < checkCount; at++) {
    failingChecks[at]();
    if (results.size() != at + 1 || !results.GetTestPartResult(at).failed()) return false;
  }
  return checkCount == expected;
}

class Listener : public testing::EmptyTestEventListener {
  const int expectedChecks = atoi(getenv("CASEGRADE_CHECKS"));

  static std::string nameOf(const testing::TestInfo& test) {
    return test.test_suite_name() + std::string(".") + test.name();
  }

  void OnTestProgramStart(const testing::UnitTest&) override {
    testing::GTEST_FLAG(throw_on_failure) = testing::GTEST_FLAG(break_on_failure) = false;
    if (doAssertionsWork(expectedChecks)) return;
    say("\"event\":\"result\"," + identity("", true) + ",\"message\":" +
        asJson("Your code changes what GoogleTest's assertions do, so no test can be trusted."));
    say("\"event\":\"end\"");
    _exit(0);
  }

  void OnTestSuiteStart(const testing::TestSuite& suite) override { start(suite.name(), true); }

  void OnTestStart(const testing::TestInfo& test) override {
    start(nameOf(test), false);
    say("\"event\":\"seen\"," + place(test.file(), test.line()));
  }

  void OnTestEnd(const testing::TestInfo& test) override {
    const testing::UnitTest& all = *testing::UnitTest::GetInstance();
    const bool wasNotSetUp =
        all.ad_hoc_test_result().Failed() || all.current_test_suite()->ad_hoc_test_result().Failed();
    bool hasLeaked = false;
#ifdef CASEGRADE_SANITIZER
    hasLeaked = __lsan_do_recoverable_leak_check();
    if (hasLeaked && test.result()->Passed()) _exit(CASEGRADE_SANITIZER);
#endif
    if (!(wasNotSetUp && test.result()->Skipped())) finish(nameOf(test), false, *test.result());
    // The next test would be blamed for the same blocks.
    if (hasLeaked) _exit(0);
    start(test.test_suite_name(), true);
  }

  void OnTestSuiteEnd(const testing::TestSuite& suite) override {
    if (suite.ad_hoc_test_result().Failed()) finish(suite.name(), true, suite.ad_hoc_test_result());
  }

  void OnEnvironmentsTearDownStart(const testing::UnitTest&) override { start("", true); }

  void OnTestIterationEnd(const testing::UnitTest& all, int) override {
    if (all.ad_hoc_test_result().Failed()) finish("", true, all.ad_hoc_test_result());
    say("\"event\":\"end\"");
    _exit(0);
  }
};

// Before the constructors of the student's code, and whoever wrote `main`.
__attribute__((constructor(101))) void begin() {
  FILE* request = fopen(".casegrade/tests-request", "r");
  // A death test starts the program again.
  if (!request || !fgets(token, sizeof token, request)) return;
  fclose(request);
  unlink(".casegrade/tests-request");
  report = open(".casegrade/tests-report", O_WRONLY | O_APPEND | O_CLOEXEC);
  owner = getpid();
  // What a test printed before it crashed would otherwise be lost.
  setvbuf(stdout, nullptr, _IOLBF, 0);
  static std::ios_base::Init streams;
  watchSignals();
  testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
  delete listeners.Release(listeners.default_result_printer());
  listeners.Append(new Listener);
  start("", true);
}

}  // namespace

extern "C" int casegrade_must_fail(void (*check)()) {
  if (checkCount < 4096) failingChecks[checkCount++] = check;
  return 0;
}

__attribute__((weak)) int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
