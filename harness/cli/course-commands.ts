// The commands of the course server and of its client.
import { Option } from "commander";
import { type CliCommand, wholeNumber } from "./command.ts";

const courseHelp = "a folder that holds course.yaml";
const nameHelp = "the assignment's name in the course";

export function addServerCommands(program: CliCommand): void {
  program
    .command("serve")
    .description("run the course server")
    .argument("<course>", courseHelp)
    .option("--port <n>", "the port to listen on; 0 picks a free one", wholeNumber(0, 65_535), 8264)
    .option("--host <host>", "the address to listen on", "127.0.0.1")
    .queueOption()
    .jobsAndSandboxOptions()
    .examples("casegrade serve my-course --port 8080")
    .lazyAction(async () => (await import("./server/serve.ts")).serve);

  program
    .command("worker")
    .description("grade for `serve --queue` and `grade --queue`")
    .requiredOption("--queue <url>", "the Redis to take jobs from")
    .jobsAndSandboxOptions()
    .examples("casegrade worker --queue redis://127.0.0.1:6379")
    .lazyAction(async () => (await import("./server/worker.ts")).worker);

  program
    .command("token")
    .description("print a person's new token, which replaces their old one")
    .argument("<course>", courseHelp)
    .argument("[id]", "an id on the roster")
    .option("--all", "for the whole roster, as CSV")
    .addOption(new Option("--missing", "for those who have none, as CSV").conflicts("revoke"))
    .option("--revoke", "take the token away, and give no new one")
    .examples("casegrade token my-course s001", "casegrade token my-course --all > tokens.csv")
    .lazyAction(async () => (await import("./server/token.ts")).token);

  program
    .command("lti")
    .description("print what an LMS needs to know, a link that registers it, and the known ones")
    .argument("<course>", courseHelp)
    .option("--rotate-key", "sign with a new key from now on")
    .option("--withdraw-old-keys", "stop publishing earlier keys, as after a leak")
    .option("--remove <client-id>", "forget an LMS that registered by a link")
    .option("--revoke-links", "cancel the links that have not been used")
    .examples("casegrade lti my-course", "casegrade lti my-course --rotate-key")
    .lazyAction(async () => (await import("./server/lti.ts")).lti);
}

export function addClientCommands(program: CliCommand): void {
  program
    .command("login")
    .description("save the course server's address and your token, which it asks for")
    .argument("<url>", "the server's address")
    .examples("casegrade login https://grader.example.edu")
    .lazyAction(async () => (await import("./client/login.ts")).login);

  program
    .command("submit")
    .description("hand in files; every version is kept")
    .argument("<name>", nameHelp)
    .argument("<files...>", "files or folders")
    .examples("casegrade submit hw1 sum.c")
    .lazyAction(async () => (await import("./client/submit.ts")).submit);

  program
    .command("get")
    .description("list your submissions, or bring one back")
    .argument("<name>", nameHelp)
    .addOption(new Option("--list", "show your submissions").conflicts(["restore", "timestamp"]))
    .option("--restore", "write one into this folder, keeping a backup of what differs")
    .option("-t, --timestamp <timestamp>", "which one to restore (default: the latest)")
    .addOption(formatOption().conflicts("restore"))
    .examples("casegrade get --list hw1", "casegrade get --restore -t 2027-10-27T21:30 hw1")
    .lazyAction(async () => (await import("./client/get.ts")).get);

  program
    .command("pretest")
    .description("have the server test your most recent submission")
    .argument("<name>", nameHelp)
    .addOption(formatOption())
    .examples("casegrade pretest hw1")
    .lazyAction(async () => (await import("./client/pretest.ts")).pretest);

  program
    .command("scores")
    .description("show your released scores")
    .addOption(formatOption())
    .examples("casegrade scores")
    .lazyAction(async () => (await import("./client/scores.ts")).scores);
}

function formatOption(): Option {
  return new Option("--format <name>", "the output's form")
    .choices(["terminal", "json"])
    .default("terminal");
}
